#pragma once

#include <memory>
#include <string>
#include <vector>

#include "field/tape.hpp"

namespace isoscope {

/// A parsed formula; docs/formulas.md describes the language. Copies are cheap.
class Formula {
 public:
  static constexpr std::size_t kMaxBytes = 16384;
  static constexpr int kMaxDepth = 64;
  static constexpr std::size_t kMaxOperations = 2000;
  static constexpr std::size_t kMaxParameters = 32;
  static constexpr int kMaxRepeats = 100;

  struct Parsed {
    std::string text;
    /// Reads x, y, z, v, slot::kTime, and the parameters in their order.
    Tape tape;
    /// As first typed.
    std::vector<std::string> parameters;
    /// Whether it is an equation or an inequality, whose level is 0.
    bool isRelation = false;
    /// How it was read where a person might have meant something else.
    std::vector<std::string> notes;
  };

  /// Throws FormulaError.
  explicit Formula(std::string_view text);

  const Parsed* operator->() const { return parsed_.get(); }
  bool operator==(const Formula& other) const { return parsed_->text == other->text; }

  bool readsVolume() const { return parsed_->tape.has(Op::Voxel); }
  bool readsTime() const;

 private:
  std::shared_ptr<const Parsed> parsed_;
};

}  // namespace isoscope
