#include "field/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "field/formula_error.hpp"
#include "field/scope.hpp"
#include "field/token_cursor.hpp"

namespace isoscope {
namespace {

// Recursive descent, one method for each rank of operators, from the loosest.
class Parser final : TokenCursor {
 public:
  explicit Parser(std::string_view text) : TokenCursor(text), text_(text) {}

  Formula::Parsed run() && {
    if (peek().kind == Token::Kind::End) fail("the formula is empty");
    while (isAt("repeat") || !isLastStatement()) definition();
    const Expr value = surface();
    if (peek().kind != Token::Kind::End) failUnexpected();
    scope_.noteUnusedDefinition();
    result_.text = text_;
    result_.tape = graph_.tapeOf({value});
    result_.parameters = scope_.parameters();
    return std::move(result_);
  }

 private:
  std::size_t operationCount() const override { return graph_.nodes().size(); }

  template <class Parse>
  auto nested(Parse parse) {
    if (++depth_ > Formula::kMaxDepth) {
      fail(fmt::format("the formula is nested too deeply: the limit is {}", Formula::kMaxDepth));
    }
    const auto result = parse();
    --depth_;
    return result;
  }

  void definition() {
    if (isAt("repeat")) {
      nested([this] { return repeat(); });
      accept(";");
      return;
    }
    if (peek().kind != Token::Kind::Name || !isAt("=", 1)) {
      const Token first = peek();
      if (first.kind == Token::Kind::Name && peek(1).kind == Token::Kind::Name && isAt("=", 2)) {
        fail("a definition starts with just its name, and no type");
      }
      expression();  // a fault in it, such as an open bracket, is the likelier cause
      failAt(first, "only the last statement is the surface; those before it are like a = ...");
    }
    const Token name = take();
    take();
    scope_.define(name, expression());
    if (!accept(";") && !isAt("}") && peek().kind != Token::Kind::End) failUnexpected();
  }

  int repeat() {
    take();
    const double count = peek().number;
    if (count < 1 || count > Formula::kMaxRepeats || count != std::floor(count) || !isAt("{", 1)) {
      fail(fmt::format("expected a count from 1 to {} and a block, like repeat 5 {{ a = a*a }}",
                       Formula::kMaxRepeats));
    }
    take();
    const std::size_t start = place();
    for (int round = 0; round < count; ++round) {
      moveTo(start);
      const Token opening = take();
      while (!isAt("}") && peek().kind != Token::Kind::End) definition();
      close(opening, "}");
    }
    return static_cast<int>(count);
  }

  // "f =" and "f(x, y, z) =" only give the field a name.
  void skipFieldName() {
    if (peek().kind != Token::Kind::Name || scope_.functionNamed(peek().text) != nullptr) return;
    std::string header;
    for (std::size_t ahead = 1; ahead <= 10; ++ahead) {
      header += toLower(peek(ahead).text);
      const bool isPlain =
          header == "=" && toLower(peek().text) == "f" && !scope_.knows(peek().text);
      if (!isPlain && header != "(x,y,z)=" && header != "(x,y,z,t)=") continue;
      moveTo(place() + ahead + 1);
      return;
    }
  }

  [[noreturn]] void refuseJoinedEquation(const Token& place) const {
    failAt(place,
           "an equation cannot be joined with a condition; write < for the solid that it "
           "bounds, as in x^2 + y^2 < 1 and z > 0");
  }

  // The default inside is below, or above for a formula that reads the volume.
  Expr surface() {
    skipFieldName();
    const Token first = peek();
    const Term left = expression();
    result_.isRelation = isAt("=") || left.region;
    if (isAt("=")) {
      const Token sign = take();
      const Term right = expression();
      if (left.isBare || right.isBare) refuseJoinedEquation(sign);
      return left.number - right.number;
    }
    if (!left.region) return left.number;
    if (left.difference && left.hasEquation) return *left.difference;
    if (left.hasEquation) refuseJoinedEquation(first);
    return readsVoxel(*left.region) ? -*left.region : *left.region;
  }

  Term expression() {
    return nested([this]() -> Term {
      const Term condition = disjunction();
      if (!accept("?")) return condition;
      const Term ifSo = expression();
      if (!accept(":")) fail("expected \":\" and the value where the condition does not hold");
      return select(condition.number, ifSo.number, expression().number);
    });
  }

  Term disjunction() {
    Term result = conjunction();
    while (accept("or")) result = either(result, conjunction());
    return result;
  }

  Term conjunction() {
    Term result = negation();
    while (accept("and")) result = both(result, negation());
    return result;
  }

  Term negation() {
    if (!accept("not")) return comparison();
    return negated(nested([this] { return negation(); }));
  }

  // A chain like 0 < x < 1 means each of its links.
  Term comparison() {
    Term left = sum();
    std::optional<Term> chain;
    while (isAt("<") || isAt(">") || isAt("<=") || isAt(">=") || isAt("==") || isAt("!=")) {
      const std::string sign = take().text;
      const Term right = sum();
      const Term link = compared(sign, left.number, right.number);
      chain = chain ? both(*chain, link) : link;
      left = right;
    }
    return chain.value_or(left);
  }

  Term sum() {
    Term result = product();
    while (isAt("+") || isAt("-")) {
      const Op op = take().text == "+" ? Op::Add : Op::Subtract;
      result = binary(op, result.number, product().number);
    }
    return result;
  }

  bool isAtBracket() const { return isAt("(") || isAt("["); }
  bool isAtFactor() const {
    return peek().kind == Token::Kind::Name || isAtBracket() || isAt("|(");
  }

  Term product() {
    Term result = signedPower();
    for (bool divided = false;;) {
      const bool divides = isAt("/");
      if (accept("*") || accept("/")) {
        result = binary(divides ? Op::Divide : Op::Multiply, result.number, signedPower().number);
      } else if (accept("%")) {
        result = remainderOf(result.number, signedPower().number);
      } else if (isAtFactor()) {
        if (divided) scope_.note("a/bc is read as (a/b)*c; to divide by both, write a/(b*c)");
        result = result.number * power().number;
      } else {
        return result;
      }
      divided = divides;
    }
  }

  Term signedPower() {
    bool isNegative = false;
    while (isAt("-") || isAt("+")) isNegative ^= take().text == "-";
    const Term term = power();
    return isNegative ? -term.number : term;
  }

  Term power() {
    const Term base = atom();
    const bool isRaised = peek().offset == peek(1).offset;  // as in x²
    if (!accept("^")) return base;
    const Expr exponent = nested([this] { return signedPower(); }).number;
    if (base.number.constant() && !isRaised && isAtFactor() && previous().text != ")") {
      scope_.note("a^bc is read as (a^b)*c; to raise to both, write a^(b*c)");
    }
    return powerOf(base.number, exponent);
  }

  Term atom() {
    if (peek().kind == Token::Kind::Number) return graph_.constant(take().number);
    if (peek().kind == Token::Kind::Name) return named();
    if (peek().kind == Token::Kind::End) fail("the formula ends where a value is expected");
    if (!isAtFactor()) fail("a value is missing here");
    const Token opening = take();
    Term inner = expression();
    close(opening, closingOf(opening));
    inner.isBare = false;
    if (inner.region && isAt("|(")) fail("bars are for absolute values; join conditions with or");
    if (opening.text != "|(") return inner;
    if (isAtFactor() && isAt("|(", 1))
      scope_.note("|a|b|c| is read as |a|*b*|c|; to nest them, write abs()");
    return unary(Op::Abs, inner.number);
  }

  static std::string_view closingOf(const Token& opening) {
    if (opening.text == "|(") return ")|";
    return opening.text == "(" ? ")" : "]";
  }

  Term named() {
    // As letters of their own, so that xy^2 squares only y.
    if (scope_.isProduct(peek().text)) splitIntoLetters();
    const Token name = take();
    const LibraryFunction* function = scope_.functionNamed(name.text);
    // A name like "step" or "length" with nothing to work on is a parameter.
    const bool hasArgument = isAtFactor() || peek().kind == Token::Kind::Number;
    if (function != nullptr && (isAtBracket() || function->most == 1 || hasArgument)) {
      return call(name, *function);
    }
    if (toLower(name.text) == "e" && !scope_.knows(name.text) && !isAt("^")) {
      scope_.note("e is Euler's number, 2.718; a parameter needs another name");
    }
    return scope_.valueOf(name, isAtBracket());
  }

  Expr call(const Token& name, const LibraryFunction& function) {
    const bool isRaised = accept("^");
    const double exponent = isRaised ? peek().number : 1;
    if (exponent <= 0) {
      fail(
          fmt::format("write the power after the argument, like {}(x)^2; an inverse has its own "
                      "name, like asin",
                      function.name));
    }
    if (isRaised) take();
    const std::vector<Expr> given =
        isAtBracket() ? arguments() : std::vector{nested([&] { return bareArgument(name); })};
    if (std::ssize(given) < function.least || std::ssize(given) > function.most) {
      std::string count = std::to_string(function.least);
      if (function.most == LibraryFunction::kAnyNumber) {
        count += " or more";
      } else if (function.most > function.least) {
        count += fmt::format(" to {}", function.most);
      }
      failAt(name, fmt::format("{} takes {} argument{}, not {}", function.name, count,
                               function.most == 1 ? "" : "s", given.size()));
    }
    return powerOf(function.build(given), graph_.constant(exponent));
  }

  std::vector<Expr> arguments() {
    const Token opening = take();
    std::vector<Expr> given;
    if (!isAt(closingOf(opening))) given.push_back(expression().number);
    while (accept(",")) given.push_back(expression().number);
    close(opening, closingOf(opening));
    return given;
  }

  // As in "sin 2x cos y": the factors up to the next function.
  Expr bareArgument(const Token& name) {
    if (!isAtFactor() && !isAt("-") && peek().kind != Token::Kind::Number) {
      failAt(name, fmt::format("{0} is a function, and needs an argument: {0}(x)", name.text));
    }
    Expr argument = signedPower().number;
    const auto goesOn = [&] {
      if (isAtBracket()) return argument.constant().has_value();
      return peek().kind == Token::Kind::Name && scope_.functionNamed(peek().text) == nullptr;
    };
    while (goesOn()) {
      if (name.text == "sqrt") scope_.note("\u221aab is read as sqrt(a*b); brackets make it plain");
      argument = argument * power().number;
    }
    return argument;
  }

  std::string_view text_;
  int depth_ = 0;
  Graph graph_;
  Formula::Parsed result_;
  Scope scope_{text_, graph_, result_.notes};
};

}  // namespace

Formula::Parsed parseFormula(std::string_view text) {
  if (text.size() > Formula::kMaxBytes) {
    throw FormulaError{text, Formula::kMaxBytes,
                       fmt::format("the formula is too long: it may have {} bytes",
                                   formatCount(Formula::kMaxBytes))};
  }
  return Parser{text}.run();
}

}  // namespace isoscope
