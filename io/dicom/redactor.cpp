#include "io/dicom/redactor.hpp"

#include <algorithm>
#include <clocale>
#include <cwctype>
#include <tuple>

#include "core/text.hpp"
#include "io/dicom/character_set.hpp"

namespace isoscope::io::dicom {
namespace {

// Letter for letter, so that places in the result are places in `text`.
std::wstring folded(std::wstring text) {
  constexpr std::wstring_view kAccented = L"àáâãäåăąçćčďđèéêëęěğìíîïıłñńňòóôõöøőřśşšťùúûüůűýÿźżžς";
  constexpr std::wstring_view kPlain = L"aaaaaaaacccddeeeeeegiiiiilnnnooooooorssstuuuuuuyyzzzσ";
  static_assert(kAccented.size() == kPlain.size());
  locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  for (wchar_t& letter : text) {
    letter = static_cast<wchar_t>(unicode ? towlower_l(letter, unicode) : std::towlower(letter));
    const std::size_t at = kAccented.find(letter);
    if (at != std::wstring_view::npos) letter = kPlain[at];
  }
  if (unicode) freelocale(unicode);
  return text;
}

// As German names are written where only ASCII will do.
std::wstring spelledOut(std::wstring_view name) {
  std::wstring result;
  for (const wchar_t letter : name) {
    result += letter == L'ß' ? L"ss" : std::wstring(1, letter);
    if (std::wstring_view{L"äöüÄÖÜ"}.find(letter) != std::wstring_view::npos) result += L'e';
  }
  return result;
}

std::vector<std::wstring> piecesOf(const std::wstring& text, const wchar_t* separators) {
  std::vector<std::wstring> pieces;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::wstring::npos;) {
    pieces.push_back(text.substr(at, text.find_first_of(separators, at) - at));
    at += pieces.back().size();
  }
  return pieces;
}

// These scripts put no spaces between words, and a name may be one character.
bool isEastAsian(wchar_t letter) { return letter >= 0x2E80; }

bool isWordBoundary(std::wstring_view text, std::size_t at) {
  if (at == 0 || at == text.size()) return true;
  enum class Kind { Other, Digit, Small, Capital };
  const auto kindOf = [](wchar_t letter) {
    if (letter >= '0' && letter <= '9') return Kind::Digit;
    if (letter >= 'A' && letter <= 'Z') return Kind::Capital;
    const bool isLetter = (letter >= 'a' && letter <= 'z') || (letter >= 0xC0 && letter < 0x2000);
    return isLetter ? Kind::Small : Kind::Other;
  };
  const Kind before = kindOf(text[at - 1]);
  const Kind after = kindOf(text[at]);
  if (before == Kind::Capital && after == Kind::Small) return false;
  return before != after || before == Kind::Other;
}

}  // namespace

Redactor::Redactor(std::span<const ImageFile> files) {
  std::set<std::tuple<std::string_view, std::string_view, std::string_view>> patients;
  for (const ImageFile& file : files) {
    patients.emplace(file.patientNames, file.patientIds, file.characterSet);
  }
  for (const auto& [names, ids, characterSet] : patients) {
    addNames(decodeText(names, characterSet));
    addNames(spelledOut(decodeText(names, characterSet)));
    for (std::wstring id : piecesOf(folded(decodeText(ids, characterSet)), L"\\")) {
      secrets_.insert(id);
      std::erase_if(id, [](wchar_t letter) { return letter < '0' || letter > '9'; });
      id.erase(0, id.find_first_not_of('0'));
      if (id.size() >= 5) secrets_.insert(id);
    }
  }
}

void Redactor::addNames(const std::wstring& names) {
  constexpr std::size_t kMostJoined = 8;
  const std::vector<std::wstring> parts = piecesOf(folded(names), L"\\^=,.-_' \u3000");
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::wstring& part = parts[index];
    if (part.size() > 1 || isEastAsian(part[0])) secrets_.insert(part);
    for (std::size_t other = 0; other < std::min(parts.size(), kMostJoined); ++other) {
      if (other == index) continue;
      for (const std::wstring& joined :
           {part + parts[other], parts[other] + part, parts[other][0] + part}) {
        if (joined.size() > 3) secrets_.insert(joined);
      }
    }
  }
}

std::string Redactor::clean(std::string_view text, std::string_view characterSet,
                            std::wstring_view mark) const {
  const std::wstring letters = decodeText(text, characterSet);
  const std::wstring plain = folded(letters);
  std::vector<bool> hidden(letters.size());
  for (const std::wstring& secret : secrets_) {
    // A short one goes only as a word of its own, so that Ann leaves "planning" alone.
    const bool anywhere = secret.size() > 3 || isEastAsian(secret[0]);
    for (std::size_t at = 0; (at = plain.find(secret, at)) != std::wstring::npos; ++at) {
      if (anywhere ||
          (isWordBoundary(letters, at) && isWordBoundary(letters, at + secret.size()))) {
        std::fill_n(hidden.begin() + static_cast<std::ptrdiff_t>(at), secret.size(), true);
      }
    }
  }
  std::wstring kept;
  for (std::size_t at = 0; at < letters.size(); ++at) {
    if (!hidden[at]) {
      kept += letters[at];
    } else if (at == 0 || !hidden[at - 1]) {
      kept += mark;
    }
  }
  std::wstring result;
  for (const std::wstring& word : piecesOf(kept, L" ^")) {
    if (word.find_first_not_of(L"_,") == std::wstring::npos) continue;
    result += (result.empty() ? L"" : L" ") + word;
  }
  return printable(toUtf8(result));
}

}  // namespace isoscope::io::dicom
