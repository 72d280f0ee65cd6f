#include "tests/io/dicom/dicom_file.hpp"

namespace isoscope::test {
namespace {

using testing::ContainsRegex;
using testing::Not;
using testing::StartsWith;

TEST_F(DicomTest, TakesThePatientOutOfDescriptions) {
  const auto title = [&](const char* characterSet, const char* name, const char* description) {
    DicomFile file = DicomFile::slice(0).text(Tag::CharacterSet, characterSet);
    file.text(Tag::PatientName, name).text(Tag::PatientId, "X0071234");
    const Volume volume = read("a", file.text(Tag::SeriesDescription, description).bytes());
    EXPECT_EQ(volume.info.title, volume.info.allSeries.at(0).description);
    return volume.info.title;
  };
  EXPECT_EQ(title("", "Doe^Ann", "planning DOE_ann AnnDoe adoe x0071234 71234"), "CT planning");
  EXPECT_EQ(title("ISO_IR 100", "M\xFCller",
                  "Sch\xE4"
                  "del M\xDCLLER Mueller muller"),
            "CT Schädel");
  EXPECT_EQ(title("ISO_IR 192", "Иванов", "Голова ИВАНОВ"), "CT Голова");
  EXPECT_EQ(title("ISO_IR 144", "\xB8\xD2", "\xB3 \xB8\xB2"), "CT Г");
  EXPECT_EQ(title("\\ISO 2022 IR 87", "\33$B;3ED\33(B", "\33$B;3EDF,\33(B 5mm"), "CT 頭 5mm");
  EXPECT_EQ(title("", "", "two\nlines"), "CT two?lines");
  EXPECT_EQ(title("", "SMITH/JOHN", "Head Smith john"), "CT Head");
  EXPECT_EQ(title("", "SMITH1^JOHN (M)", "Head Smith smith1 john"), "CT Head");
  EXPECT_EQ(title("ISO_IR 192", "Mu\u0308ller^René", "Te\u0302te Müller Rene\u0301"),
            "CT Te\u0302te");
  EXPECT_EQ(title("ISO_IR 192", "Nguyễn^Phương^Țăran", "Head NGUYEN Phuong Taran"), "CT Head");
}

TEST_F(DicomTest, TakesIdsAndBirthDatesOutOfDescriptions) {
  const auto title = [&](const char* id, const char* description) {
    DicomFile file = DicomFile::slice(0).text(Tag::PatientId, id).text(Tag::BirthDate, "19700304");
    file.sequence(
        0x0010'1002,
        {DicomFile{}.text(Tag::PatientId, "AB998"), DicomFile{}.text(Tag::PatientId, "CD776")},
        false);
    return read("a", file.text(Tag::SeriesDescription, description).bytes()).info.title;
  };
  EXPECT_EQ(title("1234567", "Head 123-4567 1970-03-04 04.03.1970 03/04/1970 AB998 cd776"),
            "CT Head");
  EXPECT_EQ(title("1", "T1 1.5 mm"), "CT T1 1.5 mm");
}

TEST_F(DicomTest, MakesTheTitleFitToNameAFile) {
  const auto title = [&](const std::string& description) {
    DicomFile file =
        DicomFile::slice(0).without(Tag::Modality).text(Tag::CharacterSet, "ISO_IR 192");
    return read("a", file.text(Tag::SeriesDescription, description).bytes()).info.title;
  };
  EXPECT_EQ(title("../T2* w/o a\\b"), "T2* w-o a-b");
  EXPECT_EQ(title(".."), "DICOM");
  EXPECT_EQ(title(std::string(159, 'a') + "ééé"), std::string(159, 'a'));
}

TEST_F(DicomTest, ShowsNoFolderAndMasksFilesWhoeverThePatientIs) {
  DicomFile file = DicomFile::slice(0).text(Tag::PatientName, "Anon").text(Tag::PatientId, "987");
  put("Roe/ROE_JO_12/roe_987_1234567_IMG0.dcm", file);
  EXPECT_THAT(errorOpening("Roe/ROE_JO_12/", {.frame = 3}),
              StartsWith("DICOM folder: has no frame"));
  EXPECT_THAT(errorOpening("Roe/ROE_JO_12", {.offset = 3}), StartsWith("DICOM folder: is DICOM"));
  EXPECT_THAT(errorOpening("Roe/ROE_JO_12/roe_987_1234567_IMG0.dcm", {.frame = 3}),
              HasSubstr("\"*_*_*_IMG0.dcm\": has no frame"));
  for (const std::size_t size : {0, 50, 200}) {
    EXPECT_THAT(errorReading("lone/7/ROE_JÖ_1234567_0.dcm", file.bytes().substr(0, size)),
                HasSubstr("\"*_*_*_0.dcm\": is"));
  }
  EXPECT_THAT(errorOpening("lone"), HasSubstr("\"*_*_*_0.dcm\" is cut short"));
}

TEST_F(DicomTest, KeepsThePatientOutOfWarningsAndFileNames) {
  const auto slice = [](double z) { return DicomFile::slice(z).text(Tag::PatientName, "Roe^Jo"); };
  for (const double z : {0, 1, 5}) put(fmt::format("Roe/ROE_JO.{}.IMA", z), slice(z));
  open("Roe");
  EXPECT_THAT(warnings, ElementsAre(Not(HasSubstr("Roe"))));
  folder.write("Roe/ROE_JO.2.IMA", slice(2).bytes().substr(0, 300));
  EXPECT_THAT(errorOpening("Roe"),
              AllOf(Not(HasSubstr("Roe")), HasSubstr("\"*_*.2.IMA\" is cut short")));
}

TEST_F(DicomTest, MasksWhatIsNotRecognisedInAPatientsFolder) {
  put("Roe/IM0", DicomFile::slice(0));
  folder.write("Roe/Roe1", "");
  folder.write("Roe/Roe.txt", "report");
  folder.write("Doe/DICOMDIR", "damaged");
  folder.write("Doe/Doe/Doe2", "notes");
  for (const char* name : {"Roe/Roe1", "Roe/Roe.txt", "Roe/Roe3", "Doe/Doe", "Doe/Doe/Doe2"}) {
    EXPECT_THAT([&] { open(name); },
                ThrowsMessage<InputError>(AllOf(HasSubstr("DICOM"), Not(ContainsRegex("[DR]oe")))))
        << name;
  }
  EXPECT_THAT(ReaderTest::errorOpening("Roe/scan.nii"), HasSubstr("cannot be opened"));
}

TEST_F(DicomTest, MasksPicturesInAPatientsFolder) {
  for (int index = 0; index < 12; ++index) putPicture(fmt::format("Roe/Roe Jo {}.png", index));
  std::filesystem::remove(folder / "Roe/Roe Jo 5.png");
  putPicture("Roe/Roe.png");
  EXPECT_EQ(open("Roe").info.title, "");

  put("Roe/scan/IM0", DicomFile::slice(0));
  const VolumeInfo info = open("Roe").info;
  EXPECT_EQ(info.title, "Pictures");
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("between * * 4.png and * * 6.png")));
  EXPECT_THAT(warnings, testing::Each(Not(HasSubstr("Roe"))));
  ASSERT_EQ(info.allSeries.size(), 2);
  for (const Series& series : info.allSeries)
    EXPECT_THAT(series.description, Not(HasSubstr("Roe")));

  put("Roe/IM0", DicomFile::slice(0));
  open("Roe/Roe Jo 1.png");
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("open the folder"), Not(HasSubstr("Roe")))));

  folder.write("Roe/Roe Jo 5.png", "damaged");
  Progress progress;
  EXPECT_THAT([&] { readVolume(folder / "Roe", {}, progress); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("5.png"), Not(HasSubstr("Roe")))));
  EXPECT_THAT(progress.takeWarnings(), testing::Each(Not(HasSubstr("Roe"))));
}

}  // namespace
}  // namespace isoscope::test
