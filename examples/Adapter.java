import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;

/**
 * An adapter to start from, between `tycoon conform` and a game written in Java 17 or later.
 *
 * <pre>tycoon conform "exec:java examples/Adapter.java"</pre>
 *
 * Have the four methods of Game call the game under test. As it stands it plays one plain throw.
 */
public class Adapter {
    /** The action breaks a rule, and has changed nothing. */
    static class Refused extends Exception {}

    /** The game has no such option, board or action. */
    static class Unsupported extends Exception {}

    static class Game {
        final Json start;
        final Map<String, Integer> places = new LinkedHashMap<>();
        String waitingFor = "roll";

        /** Sets up the position that `start` gives, with its decks in that order. */
        Game(Json start) throws Unsupported {
            if (!start.get("options").fields().isEmpty()) throw new Unsupported();
            this.start = start;
            for (Json player : start.get("players").items()) {
                places.put(player.get("token").text(), player.get("at").number());
            }
        }

        /** Takes an action, such as {"roll", "3", "4"}, and plays on until somebody must decide. */
        void act(String token, String[] words) throws Refused, Unsupported {
            if (!token.equals(start.get("turn").text())) throw new Refused();
            if (!words[0].equals("roll") || !waitingFor.equals("roll")) throw new Unsupported();
            int at = places.get(token) + Integer.parseInt(words[1]) + Integer.parseInt(words[2]);
            List<Json> board = start.get("edition").get("squares").items();
            if (at > board.size() || !board.get(at - 1).get("kind").text().equals("jail")) throw new Unsupported();
            places.put(token, at);
            waitingFor = "manage";
        }

        /** The agreed time has run out. */
        void timeUp() throws Refused, Unsupported {
            throw new Unsupported();
        }

        /** As much of the position as the game can tell. What is left out is not compared. */
        String position() {
            StringJoiner players = new StringJoiner(",");
            places.forEach((token, at) -> players.add("{\"token\":\"" + token + "\",\"at\":" + at + "}"));
            return "{\"players\":[%s],\"waiting\":{\"player\":\"%s\",\"for\":\"%s\"}}"
                .formatted(players, start.get("turn").text(), waitingFor);
        }
    }

    public static void main(String[] arguments) throws IOException {
        // The protocol is UTF-8, and has standard output to itself: what the game prints goes elsewhere.
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream answers = System.out;
        System.setOut(System.err);
        Game game = null;
        for (String line; (line = lines.readLine()) != null; answers.flush()) {
            Json message = Json.read(Json.TOKEN.matcher(line).results().map(MatchResult::group).iterator());
            try {
                switch (message.get("type").text()) {
                    case "start" -> game = new Game(message);
                    case "act" -> game.act(message.get("player").text(), message.get("action").text().split(" "));
                    default -> game.timeUp();
                }
                answers.println(game.position());
            } catch (Refused refused) {
                answers.println("{\"refused\":true}");
            } catch (Unsupported unsupported) {
                answers.println("{\"unsupported\":true}");
            }
        }
    }

    /** Just enough JSON to need no library. Every plain value is text, and keeps its escapes. */
    record Json(String text, List<Json> items, Map<String, Json> fields) {
        static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\w.+-]+|[\\[\\]{}]");

        Json get(String key) { return fields.get(key); }
        int number() { return Integer.parseInt(text); }
        boolean isTrue() { return text.equals("true"); }

        /** The next value, or null at the end of a list or an object. */
        static Json read(Iterator<String> tokens) {
            String token = tokens.next();
            if (token.equals("]") || token.equals("}")) return null;
            String text = token.startsWith("\"") ? token.substring(1, token.length() - 1) : token;
            Json json = new Json(text, new ArrayList<>(), new LinkedHashMap<>());
            if (token.equals("[")) for (Json item; (item = read(tokens)) != null; ) json.items.add(item);
            if (token.equals("{")) for (Json key; (key = read(tokens)) != null; ) json.fields.put(key.text, read(tokens));
            return json;
        }
    }
}
