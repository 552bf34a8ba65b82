//! Testing the tester.
