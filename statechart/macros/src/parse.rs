//! The grammar of a declaration.

use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Error, Expr, Ident, Lit, LitStr, Meta, Pat, Result, Token, braced, bracketed,
    parenthesized, parse_quote, token,
};

use crate::declaration::{Action, Arrow, COMPLETION, Declaration, Guard, Kind, Lane, State};

const KINDS: [(&str, Kind); 4] = [
    ("state", Kind::Super),
    ("waits", Kind::Waiting),
    ("auto", Kind::Automatic),
    ("final", Kind::Final),
];

/// Takes this word, if it comes next.
fn word(tokens: ParseStream<'_>, wanted: &str) -> Option<Ident> {
    let is_next = tokens.cursor().ident().is_some_and(|(next, _)| next == wanted);
    is_next.then(|| Ident::parse_any(tokens).ok()).flatten()
}

fn require(tokens: ParseStream<'_>, wanted: &str) -> Result<Ident> {
    word(tokens, wanted).ok_or_else(|| tokens.error(format!("expected `{wanted}`")))
}

fn ended<T: Parse>(tokens: ParseStream<'_>) -> Result<T> {
    let value = tokens.parse()?;
    tokens.parse::<Token![;]>().map(|_| value)
}

/// `keyword value;`, if it comes next.
fn clause<T: Parse>(tokens: ParseStream<'_>, keyword: &str) -> Result<Option<T>> {
    word(tokens, keyword).map(|_| ended(tokens)).transpose()
}

/// `name: value, …`
fn named<T>(
    tokens: ParseStream<'_>,
    value: fn(ParseStream<'_>) -> Result<T>,
) -> Result<Vec<(Ident, T)>> {
    let mut pairs = Vec::new();
    while !tokens.is_empty() {
        let (name, _) = (tokens.parse()?, tokens.parse::<Token![:]>()?);
        pairs.push((name, value(tokens)?));
        if !tokens.is_empty() {
            tokens.parse::<Token![,]>()?;
        }
    }
    Ok(pairs)
}

impl Parse for Declaration {
    fn parse(tokens: ParseStream<'_>) -> Result<Self> {
        let (fields, triggers);
        let nothing = || parse_quote!(::core::convert::Infallible);
        let mut chart = Self {
            attributes: tokens.call(Attribute::parse_outer)?,
            visibility: tokens.parse()?,
            name: require(tokens, "chart").and_then(|_| tokens.parse())?,
            title: ended(tokens)?,
            host: require(tokens, "runs").and_then(|_| tokens.parse())?,
            fields: {
                braced!(fields in tokens);
                named(&fields, Parse::parse)?
            },
            input: require(tokens, "takes").and_then(|_| tokens.parse())?,
            triggers: {
                braced!(triggers in tokens);
                named(&triggers, Pat::parse_multi)?
            },
            event: clause(tokens, "emits")?.unwrap_or_else(nothing),
            refusal: clause(tokens, "refuses")?.unwrap_or_else(nothing),
            question: clause(tokens, "asks")?.unwrap_or_else(|| parse_quote!(())),
            citation: clause(tokens, "cites")?,
            gate: word(tokens, "gate").map(|_| gate(tokens)).transpose()?,
            lanes: std::iter::from_fn(|| word(tokens, "express").map(|_| lane(tokens)))
                .collect::<Result<_>>()?,
            start: require(tokens, "start").and_then(|_| ended(tokens))?,
            states: Vec::new(),
        };
        while !tokens.is_empty() {
            state(tokens, None, &mut chart.states)?;
        }
        Ok(chart)
    }
}

fn gate(tokens: ParseStream<'_>) -> Result<(Ident, Expr)> {
    let (function, _) = (tokens.parse()?, tokens.parse::<Token![if]>()?);
    Ok((function, ended(tokens)?))
}

fn lane(tokens: ParseStream<'_>) -> Result<Lane> {
    let (trigger, _) = (tokens.parse()?, tokens.parse::<Token![:]>()?);
    let (first, _) = (tokens.parse()?, tokens.parse::<Token![,]>()?);
    let rest = Punctuated::<Ident, Token![,]>::parse_separated_nonempty(tokens)?;
    tokens.parse::<Token![;]>()?;
    Ok(Lane { trigger, first, rest: rest.into_iter().collect() })
}

fn doc_comment(tokens: ParseStream<'_>) -> Result<String> {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(syn::MetaNameValue {
            value: Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }),
            ..
        }) => Ok(line.value().trim().to_owned()),
        _ => Err(Error::new_spanned(attribute, "a state takes only a doc comment")),
    };
    let attributes = tokens.call(Attribute::parse_outer)?;
    Ok(attributes.iter().map(line).collect::<Result<Vec<_>>>()?.join(" "))
}

/// Adds a state, and then those inside it.
fn state(tokens: ParseStream<'_>, parent: Option<usize>, states: &mut Vec<State>) -> Result<()> {
    let about = doc_comment(tokens)?;
    let Some((_, kind)) = KINDS.into_iter().find(|(it, _)| word(tokens, it).is_some()) else {
        return Err(tokens.error(
            "expected a state (`state`, `waits`, `auto`, `final`), an arrow (`on`, `done`, `when`), \
             `entry`, `exit`, `asks`, `holds` or `refuses`",
        ));
    };
    let (name, index) = (tokens.parse()?, states.len());
    let mut storage = parent.map_or_else(Vec::new, |parent| states[parent].storage.clone());
    if tokens.peek(token::Paren) {
        let own;
        parenthesized!(own in tokens);
        storage.extend(named(&own, Parse::parse)?);
    }
    states.push(State {
        about,
        kind,
        name,
        caption: tokens.parse()?,
        index,
        parent,
        storage,
        entry: None,
        exit: None,
        asks: None,
        holds: None,
        refuses: None,
        arrows: Vec::new(),
    });
    let body;
    braced!(body in tokens);
    while !body.is_empty() {
        if !item(&body, &mut states[index])? {
            state(&body, Some(index), states)?;
        }
    }
    Ok(())
}

/// Reads one line of a state, and says whether there was one.
fn item(tokens: ParseStream<'_>, state: &mut State) -> Result<bool> {
    fn once<T>(place: &mut Option<T>, keyword: Ident, value: T) -> Result<()> {
        let twice = || Error::new(keyword.span(), format!("a state has one `{keyword}`"));
        place.replace(value).map_or(Ok(()), |_| Err(twice()))
    }
    for (name, place) in [("entry", &mut state.entry), ("exit", &mut state.exit)] {
        if let Some(keyword) = word(tokens, name) {
            let (_, words, _) =
                (tokens.parse::<Token![/]>()?, tokens.parse()?, require(tokens, "by")?);
            return once(place, keyword, Action { words, function: ended(tokens)? }).map(|()| true);
        }
    }
    for (name, place) in
        [("asks", &mut state.asks), ("holds", &mut state.holds), ("refuses", &mut state.refuses)]
    {
        if let Some(keyword) = word(tokens, name) {
            return once(place, keyword, ended(tokens)?).map(|()| true);
        }
    }
    let (trigger, change) = if word(tokens, "on").is_some() {
        (tokens.parse()?, None)
    } else if let Some(when) = word(tokens, "when") {
        (Ident::new(COMPLETION, when.span()), Some(guard(tokens)?))
    } else if let Some(done) = word(tokens, COMPLETION) {
        (done, None)
    } else {
        return Ok(false);
    };
    let Some(choice) = word(tokens, "choice") else {
        state.arrows.push(arrow(tokens, &trigger, &change, None)?);
        return Ok(true);
    };
    let first = state.arrows.len();
    let inside;
    braced!(inside in tokens);
    while !inside.is_empty() {
        let (place, branch) = (inside.span(), Some(state.arrows.len() - first));
        let arrow = arrow(&inside, &trigger, &change, branch)?;
        if arrow.guard.is_none() || arrow.target.is_none() {
            return Err(Error::new(place, "a way out of a choice needs a guard and a target"));
        }
        state.arrows.push(arrow);
    }
    if state.arrows.len() < first + 2 {
        return Err(Error::new(choice.span(), "a choice needs two ways out, or more"));
    }
    Ok(true)
}

/// `["words": test]`
fn guard(tokens: ParseStream<'_>) -> Result<Guard> {
    let inside;
    bracketed!(inside in tokens);
    let (words, _) = (inside.parse()?, inside.parse::<Token![:]>()?);
    Ok(Guard { words, test: inside.parse()? })
}

/// `[guard] / "effect" -> Target by function @ Citation…;`, in which every part is optional.
fn arrow(
    tokens: ParseStream<'_>,
    trigger: &Ident,
    change: &Option<Guard>,
    branch: Option<usize>,
) -> Result<Arrow> {
    let mut arrow = Arrow {
        trigger: trigger.clone(),
        change: change.clone(),
        branch,
        guard: tokens.peek(token::Bracket).then(|| guard(tokens)).transpose()?,
        effect: tokens
            .parse::<Option<Token![/]>>()?
            .map(|_| tokens.parse::<LitStr>())
            .transpose()?,
        target: tokens.parse::<Option<Token![->]>>()?.map(|_| tokens.parse()).transpose()?,
        function: word(tokens, "by").map(|_| tokens.parse()).transpose()?,
        cites: Vec::new(),
    };
    if tokens.parse::<Option<Token![@]>>()?.is_some() {
        arrow.cites.extend(Punctuated::<Ident, Token![,]>::parse_separated_nonempty(tokens)?);
    }
    tokens.parse::<Token![;]>().map(|_| arrow)
}
