#include "field/token_cursor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "field/formula.hpp"
#include "field/formula_error.hpp"

namespace isoscope {

const Token& TokenCursor::peek(std::size_t ahead) const {
  return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
}

bool TokenCursor::isAt(std::string_view symbol, std::size_t ahead) const {
  return peek(ahead).kind == Token::Kind::Symbol && peek(ahead).text == symbol;
}

bool TokenCursor::isLastStatement() const {
  std::size_t ahead = 0;
  while (peek(ahead).kind != Token::Kind::End && !isAt(";", ahead)) ++ahead;
  return peek(ahead).kind == Token::Kind::End;
}

Token TokenCursor::take() {
  // Repeats read their tokens again, and need not add operations while they do.
  constexpr std::size_t kMostTaken = 200'000;
  if (++taken_ > kMostTaken || operationCount() > Formula::kMaxOperations) {
    fail(fmt::format("the formula is too long: it may take {} operations, with its repeats",
                     formatCount(Formula::kMaxOperations)));
  }
  return tokens_[at_++];
}

bool TokenCursor::accept(std::string_view symbol) {
  const bool isThere = isAt(symbol);
  if (isThere) take();
  return isThere;
}

void TokenCursor::splitIntoLetters() {
  const Token whole = peek();
  std::vector<Token> rest;
  for (std::size_t letter = 1; letter < whole.text.size(); ++letter) {
    rest.push_back({Token::Kind::Name, whole.text.substr(letter, 1), 0, whole.offset + letter});
  }
  tokens_[at_].text.resize(1);
  tokens_.insert(tokens_.begin() + static_cast<std::ptrdiff_t>(at_) + 1, rest.begin(), rest.end());
}

void TokenCursor::failAt(const Token& token, const std::string& problem) const {
  throw FormulaError{source_, token.offset, problem};
}

void TokenCursor::failUnexpected() const {
  if (peek().kind == Token::Kind::Number) fail("an operator is missing before this number");
  if (isAt(",")) {
    const bool isDecimal =
        previous().kind == Token::Kind::Number && peek(1).kind == Token::Kind::Number;
    fail(std::string{"a comma only parts a function's arguments; "} +
         (isDecimal ? "decimals take a point, as in 0.5" : "conditions are joined by and"));
  }
  if (isAt(")") || isAt("]") || isAt("}")) fail("this bracket closes nothing");
  if (isAt("=")) fail("\"=\" cannot stand here; to compare, write ==");
  fail(fmt::format("\"{}\" cannot stand here", isAt(")|") ? "|" : peek().text));
}

void TokenCursor::close(const Token& opening, std::string_view closing) {
  if (accept(closing)) return;
  const bool isOther = isAt(")") || isAt("]") || isAt(")|");
  if (peek().kind == Token::Kind::End || isAt(";") || isOther) {
    failAt(opening, fmt::format("this \"{}\" is never closed", opening.text[0]));
  }
  failUnexpected();
}

}  // namespace isoscope
