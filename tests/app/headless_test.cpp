#include <future>
#include <gmock/gmock.h>
#include <gnomon/error.hpp>
#include <gnomon/framing.hpp>
#include <gnomon/headless.hpp>
#include <gnomon/load.hpp>

namespace gnomon::test {
namespace {

Image renderBox(Renderer& renderer) {
    Scene scene;
    loadScene(scene, GNOMON_SOURCE "/tests/data/box_on_floor.gltf");
    return renderer.render(scene, defaultView(scene, {48, 48}), {48, 48}).color;
}

Renderer quickRenderer(const HeadlessContext& context) {
    return Renderer(context.loader(), {.samples = 1, .shadowTileSize = 256});
}

Image renderBoxInANewContext() {
    const HeadlessContext context;
    Renderer renderer = quickRenderer(context);
    return renderBox(renderer);
}

TEST(Headless, AContextOutlivesOthersOnItsDevice) {
    const HeadlessContext context;
    Renderer renderer = quickRenderer(context);
    const Image expected = renderBoxInANewContext();
    context.makeCurrent();
    EXPECT_FALSE(headlessDevices().empty());
    EXPECT_TRUE(renderBox(renderer) == expected);
}

TEST(Headless, ThreadsRenderAtOnceWithTheirOwnContexts) {
    std::vector<std::future<Image>> pictures(3);
    for (auto& picture : pictures) picture = std::async(std::launch::async, renderBoxInANewContext);
    const Image expected = renderBoxInANewContext();
    for (auto& picture : pictures) EXPECT_TRUE(picture.get() == expected);
}

TEST(Headless, DevicesAreChosenByKindOrIndex) {
    const std::vector<HeadlessDevice> devices = headlessDevices();
    EXPECT_TRUE(std::ranges::is_sorted(devices, {}, &HeadlessDevice::software));
    EXPECT_TRUE(quickRenderer(HeadlessContext("cpu")).device().software);
    EXPECT_THROW(HeadlessContext(std::to_string(devices.size())), DeviceError);
    EXPECT_THROW(HeadlessContext("-1"), UsageError);
}

} // namespace
} // namespace gnomon::test
