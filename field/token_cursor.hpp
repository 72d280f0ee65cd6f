#pragma once

#include "field/tokens.hpp"

namespace isoscope {

/// A parser's place among the tokens of a formula, and the errors that point there. All that can
/// fail throws FormulaError.
class TokenCursor {
 public:
  explicit TokenCursor(std::string_view text) : source_(text), tokens_(tokensOf(text)) {}
  virtual ~TokenCursor() = default;

  const Token& peek(std::size_t ahead = 0) const;
  const Token& previous() const { return tokens_[at_ - 1]; }
  bool isAt(std::string_view symbol, std::size_t ahead = 0) const;
  bool isLastStatement() const;
  std::size_t place() const { return at_; }

  /// Fails once the formula has become too long.
  Token take();
  bool accept(std::string_view symbol);
  /// Takes the bracket that closes `opening`.
  void close(const Token& opening, std::string_view closing);
  void moveTo(std::size_t token) { at_ = token; }
  /// Makes a name of each letter of the next one.
  void splitIntoLetters();

  [[noreturn]] void failAt(const Token& token, const std::string& problem) const;
  [[noreturn]] void fail(const std::string& problem) const { failAt(peek(), problem); }
  /// After a complete value.
  [[noreturn]] void failUnexpected() const;

 private:
  /// What the tokens so far have come to.
  virtual std::size_t operationCount() const = 0;

  std::string_view source_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t taken_ = 0;
};

}  // namespace isoscope
