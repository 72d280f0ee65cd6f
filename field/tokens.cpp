#include "field/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "core/text.hpp"
#include "field/formula_error.hpp"

namespace isoscope {
namespace {

using Kind = Token::Kind;

struct Spelling {
  std::string_view typed;
  std::string_view meant;
  Kind kind = Kind::Symbol;
};

// Longer spellings come before those that they start with.
constexpr Spelling kSpellings[] = {{"**", "^"},
                                   {"<=", "<="},
                                   {">=", ">="},
                                   {"==", "=="},
                                   {"!=", "!="},
                                   {":=", "="},
                                   {"&&", "and"},
                                   {"||", "or"},
                                   {"!", "not"},
                                   {"\u2212", "-"},
                                   {"\u2013", "-"},
                                   {"\u2014", "-"},
                                   {"\u2010", "-"},
                                   {"\u2011", "-"},
                                   {"\u00d7", "*"},
                                   {"\u00b7", "*"},
                                   {"\u22c5", "*"},
                                   {"\u2219", "*"},
                                   {"\u2217", "*"},
                                   {"\u00f7", "/"},
                                   {"\u2215", "/"},
                                   {"\u2264", "<="},
                                   {"\u2265", ">="},
                                   {"\u2260", "!="},
                                   {"\u221a", "sqrt", Kind::Name},
                                   {"\u03c0", "pi", Kind::Name},
                                   {"\u03c4", "tau", Kind::Name}};
constexpr std::string_view kPlainSymbols = "+-*/%^()[]{}|,;=<>?:";
constexpr std::array<std::string_view, 10> kSpaces{" ",      "\t",     "\u00a0", "\u2009", "\u202f",
                                                   "\u200b", "\u2061", "\u2062", "\ufeff", "\f"};
constexpr std::array<std::string_view, 10> kRaisedDigits{"\u2070", "\u00b9", "\u00b2", "\u00b3",
                                                         "\u2074", "\u2075", "\u2076", "\u2077",
                                                         "\u2078", "\u2079"};
constexpr std::string_view kRaisedMinus = "\u207b";

bool isDigit(char c) { return c >= '0' && c <= '9'; }

bool isOneOf(const Token& token, std::initializer_list<std::string_view> symbols) {
  return token.kind == Kind::Symbol && std::ranges::find(symbols, token.text) != symbols.end();
}

// The bytes of the Latin, Greek or Cyrillic letter that `text` starts with, or 0.
std::size_t letterLength(std::string_view text) {
  if (text.empty()) return 0;
  const char lower = static_cast<char>(text[0] | 0x20);
  if ((lower >= 'a' && lower <= 'z') || text[0] == '_') return 1;
  if (text.size() < 2 || (text[0] & 0xE0) != 0xC0 || (text[1] & 0xC0) != 0x80) return 0;
  const int code = (text[0] & 0x1F) << 6 | (text[1] & 0x3F);
  const bool isSpelling = std::ranges::any_of(
      kSpellings, [&](const Spelling& spelling) { return text.starts_with(spelling.typed); });
  const bool isLetter = (code >= 0xC0 && code < 0x250) || (code >= 0x386 && code < 0x460);
  return isLetter && !isSpelling ? 2 : 0;
}

std::string_view remedyFor(char stray) {
  if (stray == '.') return "; write x^2 for x.^2, and sin for np.sin";
  if (stray == '&') return "; join conditions with and";
  return stray == '\\' ? "; write sin(x) for \\sin{x}" : "";
}

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  std::vector<Token> run() && {
    while (at_ < text_.size()) {
      start_ = at_;
      next();
    }
    if (!tokens_.empty() && isOneOf(tokens_.back(), {";"})) tokens_.pop_back();
    tokens_.push_back({.offset = end_});
    return std::move(tokens_);
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }

  bool skip(std::string_view expected) {
    const bool isThere = rest().starts_with(expected);
    if (isThere) at_ += expected.size();
    return isThere;
  }

  void next() {
    if (std::ranges::any_of(kSpaces, [this](auto space) { return skip(space); })) return;
    if (skip("\n") || skip("\r")) {
      lineEnd_ = std::min(lineEnd_, start_);
    } else if (skip("#") || skip("//")) {
      refuseFloorDivision();
      at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
    } else if (isDigit(rest()[0]) ||
               (rest()[0] == '.' && rest().size() > 1 && isDigit(rest()[1]))) {
      readNumber();
    } else if (letterLength(rest()) > 0) {
      readName();
    } else if (!readRaised()) {
      readSymbol();
    }
  }

  void refuseFloorDivision() const {
    const std::string_view after = trim(rest().substr(0, rest().find_first_of("\r\n")));
    const bool followsValue =
        lineEnd_ == kNone && !tokens_.empty() && !expectsValue(tokens_.back());
    if (text_[start_] == '/' && followsValue && !after.empty() &&
        (isDigit(after[0]) || after[0] == '.' || after[0] == '(')) {
      throw FormulaError{text_, start_,
                         "to divide and round down, write floor(a/b); for a comment, #"};
    }
  }

  void skipDigits() {
    while (at_ < text_.size() && isDigit(text_[at_])) ++at_;
  }

  void readNumber() {
    skipDigits();
    if (skip(".")) skipDigits();
    std::string digits{text_.substr(start_, at_ - start_)};
    // 2e-x is 2 e - x.
    if (const std::size_t before = at_; skip("e") || skip("E")) {
      const bool isNegative = skip("-") || skip("\u2212");
      if (!isNegative) skip("+");
      const std::size_t exponent = at_;
      skipDigits();
      if (at_ == exponent) {
        at_ = before;
      } else {
        digits +=
            fmt::format("e{}{}", isNegative ? "-" : "", text_.substr(exponent, at_ - exponent));
      }
    }
    addNumber(digits);
  }

  void addNumber(const std::string& digits) {
    const std::optional<double> number = parseNumber(digits);
    if (!number || *number > std::numeric_limits<float>::max()) {
      throw FormulaError{text_, start_,
                         "this number is beyond single precision, which ends at 3e38"};
    }
    add(Kind::Number, digits, *number);
  }

  void readName() {
    const auto skipSubscript = [this] {
      const bool isThere = rest().size() > 2 && rest().starts_with("\xE2\x82") &&
                           static_cast<unsigned char>(rest()[2]) - 0x80U < 10;
      at_ += isThere ? 3 : 0;
      return isThere;
    };
    while (letterLength(rest()) > 0 || skipSubscript()) {
      at_ += letterLength(rest());
      skipDigits();
    }
    const std::string_view name = text_.substr(start_, at_ - start_);
    const std::string lower = toLower(name);
    const bool isWord = lower == "and" || lower == "or" || lower == "not" || lower == "repeat";
    add(isWord ? Kind::Symbol : Kind::Name, isWord ? lower : name);
  }

  bool readRaised() {
    const bool isNegative = skip(kRaisedMinus);
    std::string digits = isNegative ? "-" : "";
    const auto skipOne = [this](std::string_view digit) { return skip(digit); };
    for (std::size_t before = text_.size() + 1; before != at_;) {
      before = at_;
      const auto digit = std::ranges::find_if(kRaisedDigits, skipOne) - kRaisedDigits.begin();
      if (at_ != before) digits += static_cast<char>('0' + digit);
    }
    if (digits.empty() || digits == "-") {
      at_ = start_;
      return false;
    }
    add(Kind::Symbol, "^");
    addNumber(digits);
    return true;
  }

  void readSymbol() {
    // Between two values "||" is "or", but it may also be two bars: ||x| - |y||.
    const bool opensBars = tokens_.empty() || expectsValue(tokens_.back());
    if (!rest().starts_with("||") || (!opensBars && openBars_ == 0)) {
      for (const Spelling& spelling : kSpellings) {
        if (skip(spelling.typed)) {
          add(spelling.kind, spelling.meant);
          return;
        }
      }
    }
    if (kPlainSymbols.find(rest()[0]) == std::string_view::npos) {
      std::size_t length = 1;
      while (length < std::min<std::size_t>(rest().size(), 4) && (rest()[length] & 0xC0) == 0x80) {
        ++length;
      }
      throw FormulaError{text_, at_,
                         fmt::format("\"{}\" has no meaning in a formula{}",
                                     printable(rest().substr(0, length)), remedyFor(rest()[0]))};
    }
    const std::string_view symbol = text_.substr(at_++, 1);
    if (symbol != "|") {
      add(Kind::Symbol, symbol);
      return;
    }
    const bool opens = opensBars || openBars_ == 0;
    add(Kind::Symbol, opens ? "|(" : ")|");
    openBars_ += opens ? 1 : -1;
  }

  static bool expectsValue(const Token& token) {
    return token.kind == Kind::Symbol && !isOneOf(token, {")", "]", ")|", "}"});
  }

  // A line that starts with a minus after a definition is the next statement: it may be the last.
  bool continuesStatement(const Token& token) const {
    if (openBrackets_ > 0 || expectsValue(tokens_.back())) return true;
    const bool isDefinition = tokens_.size() > statement_ + 1 &&
                              tokens_[statement_].kind == Kind::Name &&
                              isOneOf(tokens_[statement_ + 1], {"="});
    if (isOneOf(token, {"-"})) return !isDefinition && !isOneOf(tokens_.back(), {"}"});
    return token.kind == Kind::Symbol && !isOneOf(token, {"(", "[", "|(", "not", "repeat"});
  }

  void add(Kind kind, std::string_view text, double number = 0) {
    const Token token{kind, std::string{text}, number, start_};
    if (const std::size_t lineEnd = std::exchange(lineEnd_, kNone);
        lineEnd != kNone && !tokens_.empty() && !continuesStatement(token)) {
      push({Kind::Symbol, ";", 0, lineEnd});
    }
    push(token);
    if (token.text != ";") end_ = at_;
  }

  void push(const Token& token) {
    if (isOneOf(token, {";"}) && (tokens_.empty() || isOneOf(tokens_.back(), {";", "{"}))) return;
    if (isOneOf(token, {"(", "["})) ++openBrackets_;
    if (isOneOf(token, {")", "]"})) --openBrackets_;
    tokens_.push_back(token);
    if (isOneOf(token, {";", "{", "}"})) statement_ = tokens_.size();
  }

  static constexpr std::size_t kNone = std::string_view::npos;

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t start_ = 0;        // of the token being read
  std::size_t end_ = 0;          // of the last one
  std::size_t lineEnd_ = kNone;  // since the last one
  std::vector<Token> tokens_;
  std::size_t statement_ = 0;  // its first token
  int openBrackets_ = 0;
  int openBars_ = 0;
};

}  // namespace

std::vector<Token> tokensOf(std::string_view text) { return Lexer{text}.run(); }

}  // namespace isoscope
