#pragma once

#include <map>
#include <string>

#include "field/library.hpp"
#include "field/term.hpp"
#include "field/tokens.hpp"

namespace isoscope {

/// The names of one formula. Letter case does not matter, except that a name which is defined or
/// used as a parameter in two cases, like R and r, is two names.
class Scope {
 public:
  /// `text` is what the tokens' offsets are in. Notes go to `notes`, each once.
  Scope(std::string_view text, Graph& graph, std::vector<std::string>& notes)
      : text_(text), graph_(graph), notes_(notes) {}

  /// Null for any other name, and for a function's that has been defined anew.
  const LibraryFunction* functionNamed(const std::string& name) const;
  /// Whether it is a run of x, y, z and t that means their product.
  bool isProduct(const std::string& name) const;
  /// Whether it has been defined.
  bool knows(const std::string& name) const;
  /// An unknown name becomes a parameter, unless it `isCalled`. Throws FormulaError.
  Term valueOf(const Token& name, bool isCalled);
  /// Throws FormulaError if the name has been taken for a parameter.
  void define(const Token& name, const Term& value);
  void note(const std::string& text);
  /// Such a last definition was probably meant to be a part of the surface.
  void noteUnusedDefinition();

  const std::vector<std::string>& parameters() const { return parameters_; }

 private:
  std::optional<Term> builtIn(std::string_view name) const;
  std::optional<Term> known(const std::string& name);
  Expr parameter(const Token& name);
  [[noreturn]] void refuseCall(const Token& name) const;

  std::string_view text_;
  Graph& graph_;
  std::vector<std::string>& notes_;
  std::map<std::string, Term> definitions_;
  /// The newest spelling of each, by its lower case.
  std::map<std::string, std::string> spellings_;
  /// The newest definition, until it is used.
  std::string unused_;
  std::vector<std::string> parameters_;
  /// Where each was first used.
  std::vector<std::size_t> firstUses_;
};

}  // namespace isoscope
