//! Recognises arithmetic such as `1/60`, `2*pi` or `sqrt(2)`, which RON does not have.

use super::token::{Kind, Token, tokens};
use crate::base::error::Error;

const CONSTANTS: [&str; 4] = ["pi", "π", "tau", "m_pi"];
const FUNCTIONS: [&str; 9] = ["sqrt", "sin", "cos", "tan", "exp", "log", "ln", "pow", "radians"];
const OPERATORS: &str = "+-*/^×·÷";

/// The error for a value that is valid RON and was meant as arithmetic, such as `pi` or `sqrt(2)`.
pub(in crate::input::scenario) fn as_arithmetic(value: &str) -> Option<Error> {
    let tokens: Vec<_> = tokens(value, 0).collect();
    expression(&tokens).map(|expression| refusal(expression, false))
}

/// The arithmetic that `tokens` begin with. A plain number is none, and nor are words such as `exp-map`.
pub(super) fn expression<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let (mut length, mut operands) = (operand(tokens)?, 1);
    while let Some(more) = operator_and_operand(&tokens[length - 1], &tokens[length..]) {
        (length, operands) = (length + more, operands + 1);
    }
    let first = tokens.iter().find(|token| !token.is_any_of("+-"))?;
    let is_mathematics = is_one_of(first, &CONSTANTS) || is_one_of(first, &FUNCTIONS);
    let is_quantity = first.is_number() || matches!(first.text, "(" | "Deg" | "Rad" | "Rpm");
    (is_mathematics || (is_quantity && operands > 1)).then_some(&tokens[..length])
}

/// Whatever the case, and after any factor or module: `PI`, `2pi` and `math.pi` are all `pi`.
fn is_one_of(token: &Token, names: &[&str]) -> bool {
    let name =
        token.text.rsplit('.').next().unwrap_or_default().trim_start_matches(|c: char| c.is_ascii_digit());
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// How many tokens make up a sign, a word and a pair of round brackets. Any of them may be missing.
fn operand(tokens: &[Token]) -> Option<usize> {
    let sign = usize::from(tokens.first()?.is_any_of("+-"));
    let word = usize::from(tokens.get(sign)?.kind == Kind::Word);
    let brackets = round_brackets(&tokens[sign + word..]).unwrap_or(0);
    (word + brackets > 0).then_some(sign + word + brackets)
}

fn round_brackets(tokens: &[Token]) -> Option<usize> {
    tokens.first().filter(|token| token.is_any_of("("))?;
    let mut depth = 0;
    let closing = tokens.iter().position(|token| {
        depth += i32::from(token.is_any_of("(")) - i32::from(token.is_any_of(")"));
        depth == 0
    })?;
    Some(closing + 1)
}

fn operator_and_operand(previous: &Token, tokens: &[Token]) -> Option<usize> {
    let [operator, next, ..] = tokens else { return None };
    // `1 -2` is two numbers with no comma between them.
    let is_sign = operator.is_any_of("+-") && previous.end() < operator.start && operator.end() == next.start;
    if is_sign || !operator.is_any_of(OPERATORS) {
        return None;
    }
    let length = if operator.text == "*" && next.text == "*" { 2 } else { 1 };
    let length = length + operand(&tokens[length..])?;
    // A word before a colon is the next field's name.
    tokens.get(length).is_none_or(|after| !after.is_any_of(":")).then_some(length)
}

/// `is_step` says that the expression is the value of `dt`, where a fraction is better given as a rate.
pub(super) fn refusal(expression: &[Token], is_step: bool) -> Error {
    let remedy = match two_numbers(expression) {
        Some((top, "/", bottom)) if is_step && (bottom / top).is_normal() => {
            format!("write `rate: {}` in place of `dt`", bottom / top)
        }
        found => match found.and_then(|(left, operator, right)| result(left, operator, right)) {
            Some(result) => format!("write the result, {result}"),
            None => "write the result as a number; an angle can be in degrees, as `Deg(90)`".to_owned(),
        },
    };
    Error::input("RON has no arithmetic", remedy)
}

/// The left side, the operator and the right side, where the expression is no more than that.
fn two_numbers<'a>(expression: &[Token<'a>]) -> Option<(f64, &'a str, f64)> {
    let (left, [operator, right @ ..]) = expression.split_at(operand(expression)?) else { return None };
    Some((number(left)?, operator.text, number(right)?))
}

fn number(tokens: &[Token]) -> Option<f64> {
    let value = |word: &Token| match word.text {
        "pi" | "PI" | "π" => Some(std::f64::consts::PI),
        digits => digits.parse().ok(),
    };
    match tokens {
        [word] => value(word),
        [sign, word] if sign.text == "-" => value(word).map(|value| -value),
        _ => None,
    }
}

fn result(left: f64, operator: &str, right: f64) -> Option<f64> {
    let result = match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => left / right,
        _ => return None,
    };
    result.is_finite().then_some(result)
}
