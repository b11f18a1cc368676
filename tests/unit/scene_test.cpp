#include "flockwork/error.hpp"
#include "formats/snapshot.hpp"
#include "support.hpp"

namespace flockwork::test {
namespace {

std::string refusalOf(const std::string& text) {
  try {
    readScene(text);
  } catch (const FlockError& error) {
    return error.what();
  }
  return "accepted";
}

TEST_CASE("a refusal names the key, the value and what is allowed") {
  CHECK(refusalOf(R"({"count": -5})") ==
        "count must be a whole number from 0 to 100000000, but is -5");
  CHECK(refusalOf(R"({"cohesion": "NaN"})") ==
        "cohesion must be a number from 0 to 100, but is NaN");
  CHECK(refusalOf(R"({"boundary": 3})") ==
        R"(boundary must be "walls", "wrap" or "open", but is 3)");
  CHECK(refusalOf(R"({"size": [1, 2]})") ==
        "size must be [x, y, z] unless dimensions is 2, but is [1,2]");
  CHECK(refusalOf(R"({"size": [1, 2, -3]})") ==
        "size must be [x, y, z], each a number from 0.01 to 10000, but is [1,2,-3]");
  CHECK(refusalOf(R"({"cohesoin": 1})") ==
        R"(unknown key "cohesoin" in the scene; did you mean "cohesion"?)");
  CHECK(refusalOf(R"({"speed": 1})") == doctest::Contains(R"(did you mean "maxSpeed"?)"));
  CHECK(refusalOf(R"({"minSpeed": 3, "maxSpeed": 2})") ==
        doctest::Contains("minSpeed (3) must not be above maxSpeed (2)"));
  CHECK(refusalOf(R"({"preset": "herring"})") == doctest::Contains("aquarium"));
  CHECK(refusalOf(R"({"version": 2, "novelty": 1})") == doctest::Contains("version 2"));
  CHECK(refusalOf(R"({"seed": 1, "seed": 2})") == doctest::Contains("twice"));
  CHECK(refusalOf(R"({"max-speed": 5, "maxSpeed": 6})") == doctest::Contains("twice"));
  CHECK(refusalOf("{\n\"seed\": 1\n\"count\": 2}") == doctest::Contains("line 3"));
  CHECK(refusalOf(R"({"noise": "1,5"})") == doctest::Contains("noise"));
  CHECK(refusalOf(R"({"look": 4})") == doctest::Contains("look must be an object"));
  CHECK(refusalOf(std::string(100'000, '[')) == doctest::Contains("nested"));
}

TEST_CASE("keys and values may be written as in an attribute") {
  const std::string typed =
      "\xef\xbb\xbf{ // mine\r\n\"Max-Speed\": \" 7.5\", \"size\": \"10, 20 30\", \"boundary\": "
      "\"Wrap\" }";
  CHECK(writeScene(readScene(typed)) ==
        writeScene(readScene(R"({"maxSpeed": 7.5, "size": [10, 20, 30], "boundary": "wrap"})")));
}

TEST_CASE("a number in a text is read as it was meant, or refused as ambiguous") {
  const auto refusal = [](const std::string& key, const std::string& text) {
    return refusalOf(R"({"dimensions": 2, ")" + key + R"(": ")" + text + R"("})");
  };
  for (const char* count : {"10.000", "1,000", " 2.000 "})
    CHECK(refusal("count", count) == doctest::Contains("ambiguous"));
  CHECK(refusal("noise", "0,5") == doctest::Contains("ambiguous"));
  for (const char* size : {"40,5 20", "1,000,500", "1,500, 500", "40,5, 20", "40,05"})
    CHECK(refusal("size", size) == doctest::Contains("ambiguous"));
  CHECK(refusal("size", "40,,20") == doctest::Contains("empty"));

  CHECK(paramsOf(R"("count": "010", "seed": "1e3")").count == 10);
  CHECK(paramsOf(R"("count": "10.0", "noise": "1.000")").noise == 1);
  for (const std::string size : {"100,200,0.5", "100, 200, 0.5,", "[100 200 .5]", "100, 200 0.5"})
    CHECK(paramsOf(R"("size": ")" + size + '"').size == Vec3{100, 200, 0.5});
}

TEST_CASE("a look that passes a limit only once it is merged or written is refused") {
  const auto lookWith = [](int first) {
    Json look = Json::object();
    for (int key = first; key < first + 200; ++key) look[std::to_string(key)] = 1;
    return Json{{"look", look}}.dump();
  };
  CHECK_THROWS_WITH(changeScene(readScene(lookWith(0)), lookWith(200)),
                    doctest::Contains("more than 256 keys"));
  const std::string deep = R"({"a":)" + std::string(15, '[') + "1" + std::string(15, ']') + "}";
  CHECK(refusalOf(Json{{"look", deep}}.dump()) == doctest::Contains("with this look"));
}

TEST_CASE("a preset's world is sized to the count that it is created with") {
  const Params preset = paramsOf(R"("preset": "aquarium")");
  const std::string larger =
      R"("preset": "aquarium", "count": )" + std::to_string(8 * preset.count);
  CHECK(paramsOf(larger).size.x == doctest::Approx(2 * preset.size.x));
  CHECK(paramsOf(larger + R"(, "size": [5, 6, 7])").size == Vec3{5, 6, 7});
  CHECK(changeScene(readScene(R"({"preset": "aquarium"})"), R"({"count": 9})").params.size ==
        preset.size);
}

TEST_CASE("a speed limit that was not chosen gives way to one that was") {
  CHECK(paramsOf(R"("maxSpeed": 1)").minSpeed < 1);
  CHECK(paramsOf(R"("minSpeed": 50)").maxSpeed == 50);
  CHECK_THROWS_AS(changeScene(readScene("{}"), R"({"maxSpeed": 1})"), FlockError);
}

TEST_CASE("a written scene reads back the same") {
  const std::string written = writeScene(readScene(
      R"({"preset": "aquarium", "count": 77, "noise": 0.1234567890123, "look": {"mine": [1]}})"));
  CHECK(writeScene(readScene(written)) == written);
}

TEST_CASE("a snapshot resumes to the same bits") {
  const Scene scene = readScene(R"({"preset": "aquarium", "count": 150, "maxForce": 1})");
  Rig first(scene.params);
  const std::vector<std::byte> bytes = writeSnapshot(scene, first.run(200));
  Rig second(R"("count": 100)");
  const SnapshotReader reader(bytes);
  second.flock.restore(reader.verifiedScene().params, reader.state());
  CHECK(writeSnapshot(scene, second.run(50)) == writeSnapshot(scene, first.run(50)));
}

TEST_CASE("a snapshot with any byte changed, or cut anywhere, is refused") {
  const Scene scene = readScene(R"({"count": 3})");
  const std::vector<std::byte> bytes = writeSnapshot(scene, Rig(scene.params).flock);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    CAPTURE(at);
    std::vector<std::byte> damaged = bytes;
    damaged[at] ^= std::byte{1} << (at % 8);
    CHECK_THROWS_AS(std::ignore = SnapshotReader(damaged).verifiedScene(), FlockError);
    CHECK_THROWS_AS(SnapshotReader(std::span(bytes).first(at)), FlockError);
  }
}

}  // namespace
}  // namespace flockwork::test
