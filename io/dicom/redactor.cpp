#include "io/dicom/redactor.hpp"

#include <algorithm>
#include <clocale>
#include <cwctype>
#include <functional>
#include <tuple>

#include "core/text.hpp"
#include "io/dicom/character_set.hpp"

namespace isoscope::io::dicom {
namespace {

constexpr std::size_t kShortestCode = 5;

bool isDigit(wchar_t letter) { return letter >= '0' && letter <= '9'; }

bool isCombining(wchar_t letter) { return letter >= 0x300 && letter < 0x370; }

bool isAlphabetic(wchar_t letter) {
  if (letter < 0xC0) return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
  // All but the blocks of punctuation.
  return (letter < 0x2000 || letter > 0x206F) && (letter < 0x3000 || letter > 0x3002);
}

bool isSeparator(wchar_t letter) { return !isAlphabetic(letter) && !isDigit(letter); }

std::wstring withoutMarks(std::wstring text) {
  std::erase_if(text, isCombining);
  return text;
}

// Letter for letter, so that places in the result are places in `text`.
std::wstring folded(std::wstring text) {
  constexpr std::wstring_view kAccented =
      L"àáâãäåăąçćčďđèéêëęěğìíîïıłñńňòóôõöøőřśşšťùúûüůűýÿźżžςĩũơưșțţ";
  constexpr std::wstring_view kPlain =
      L"aaaaaaaacccddeeeeeegiiiiilnnnooooooorssstuuuuuuyyzzzσiuoustt";
  static_assert(kAccented.size() == kPlain.size());
  // The vowels of Vietnamese, a capital and a small one for each of these.
  constexpr wchar_t kFirstVowel = 0x1EA0;
  constexpr std::wstring_view kVowels = L"aaaaaaaaaaaaeeeeeeeeiioooooooooooouuuuuuuyyyy";
  locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  for (wchar_t& letter : text) {
    letter = static_cast<wchar_t>(unicode ? towlower_l(letter, unicode) : std::towlower(letter));
    const std::size_t at = kAccented.find(letter);
    if (at != std::wstring_view::npos) letter = kPlain[at];
    const auto vowel = static_cast<std::size_t>(letter - kFirstVowel) / 2;
    if (vowel < kVowels.size()) letter = kVowels[vowel];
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

template <class Predicate>
std::vector<std::wstring> piecesOf(const std::wstring& text, const Predicate& separates) {
  std::vector<std::wstring> pieces;
  for (auto at = text.begin(); (at = std::find_if_not(at, text.end(), separates)) != text.end();) {
    const auto end = std::find_if(at, text.end(), separates);
    pieces.emplace_back(at, end);
    at = end;
  }
  return pieces;
}

// Of `code` at the start of `text`, where a separator may follow each character. 0 if it is not
// there.
std::size_t lengthOfCode(std::wstring_view text, std::wstring_view code) {
  std::size_t at = 0;
  for (const wchar_t letter : code) {
    if (at > 0 && at < text.size() && isSeparator(text[at])) ++at;
    if (at == text.size() || text[at] != letter) return 0;
    ++at;
  }
  return at;
}

// These scripts put no spaces between words, and a name may be one character.
bool isEastAsian(wchar_t letter) { return letter >= 0x2E80; }

bool isWordBoundary(std::wstring_view text, std::size_t at) {
  if (at == 0 || at == text.size()) return true;
  enum class Kind { Other, Digit, Small, Capital };
  const auto kindOf = [](wchar_t letter) {
    if (isDigit(letter)) return Kind::Digit;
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
    const std::wstring plain = folded(withoutMarks(decodeText(ids, characterSet)));
    for (const std::wstring& id : piecesOf(plain, [](wchar_t letter) { return letter == '\\'; })) {
      addId(id);
    }
  }
}

void Redactor::addId(const std::wstring& id) {
  std::wstring code = id;
  std::erase_if(code, isSeparator);
  // A shorter one identifies nobody, and would take the 1 out of T1.
  if (code.size() < 3) return;
  secrets_.insert({id, code});
  if (code.size() >= kShortestCode) codes_.insert(code);
  std::erase_if(code, std::not_fn(isDigit));
  if (code.size() == 8 && (code.starts_with(L"19") || code.starts_with(L"20"))) {
    const std::wstring year = code.substr(0, 4);
    codes_.insert({code.substr(4) + year, code.substr(6) + code.substr(4, 2) + year});
  }
  code.erase(0, code.find_first_not_of('0'));
  if (code.size() >= kShortestCode) codes_.insert(code);
}

void Redactor::addNames(const std::wstring& names) {
  constexpr std::size_t kMostJoined = 8;
  const std::wstring plain = folded(withoutMarks(names));
  for (const std::wstring& word : piecesOf(plain, isSeparator)) {
    if (word.size() > 1) secrets_.insert(word);
  }
  const std::vector<std::wstring> parts = piecesOf(plain, std::not_fn(isAlphabetic));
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

std::vector<bool> Redactor::findSecrets(const std::wstring& letters) const {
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
  for (const std::wstring& code : codes_) {
    for (std::size_t at = 0; at < plain.size(); ++at) {
      std::fill_n(hidden.begin() + static_cast<std::ptrdiff_t>(at),
                  lengthOfCode(std::wstring_view{plain}.substr(at), code), true);
    }
  }
  return hidden;
}

std::string Redactor::clean(std::string_view text, std::string_view characterSet,
                            std::wstring_view mark) const {
  const std::wstring letters = decodeText(text, characterSet);
  const std::vector<bool> hidden = findSecrets(withoutMarks(letters));
  std::wstring kept;
  std::size_t next = 0;
  bool hiding = false;
  for (const wchar_t letter : letters) {
    const bool hides = isCombining(letter) ? hiding : hidden[next++];
    if (!hides) kept += letter;
    if (hides && !hiding) kept += mark;
    hiding = hides;
  }
  std::wstring result;
  for (const std::wstring& word :
       piecesOf(kept, [](wchar_t letter) { return letter == ' ' || letter == '^'; })) {
    if (word.find_first_not_of(L"_,") == std::wstring::npos) continue;
    result += (result.empty() ? L"" : L" ") + word;
  }
  return printable(toUtf8(result));
}

std::string Redactor::maskFileName(const std::filesystem::path& path) const {
  constexpr std::wstring_view kPlainWords =
      L" ct dcm dicom dicomdir gz im ima image img mr png slice tif tiff ";
  const std::wstring letters = decodeText(clean(path.filename().string(), {}, L"*"), {});
  std::wstring kept;
  for (std::size_t at = 0; at < letters.size();) {
    const bool isWord = isAlphabetic(letters[at]);
    const auto continues = isWord ? isAlphabetic : isDigit;
    std::size_t end = at + 1;
    while (end < letters.size() && continues(letters[at]) && continues(letters[end])) ++end;
    const std::wstring run = letters.substr(at, end - at);
    const bool stays =
        isWord ? kPlainWords.find(L' ' + folded(run) + L' ') != std::wstring_view::npos
               : run.size() - std::min(run.find_first_not_of('0'), run.size()) < kShortestCode;
    kept += stays ? run : L"*";
    at = end;
  }
  return toUtf8(kept);
}

}  // namespace isoscope::io::dicom
