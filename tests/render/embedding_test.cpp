// What a host program relies on: repeatable stills, true passes, and its own GL state.
#include "gl/objects.hpp"
#include "rendering.hpp"
#include "support/random_edits.hpp"

#include <future>
#include <gnomon/headless.hpp>
#include <gtest/gtest-spi.h>

namespace gnomon::test {
namespace {

class Stills : public Rendering {
public:
    Stills() {
        size = {96, 72};
        settings.samples = 3;
    }

    RandomEditor editor{scene, 2};
};

TEST_F(Stills, DoNotDependOnWhatWasDrawnBefore) {
    settings.exposure = 0.0f;
    for (int round = 0; round < 3; ++round) {
        for (int i = 0; i < 15; ++i) {
            editor.edit();
            view = editor.view();
            if (i % 5 == 0) renderer().render(scene, view, {40, 50}, {.depth = true});
            frames();
        }
        EXPECT_TRUE(samePicture(still(), Renderer(loader(), settings).render(scene, view, size).color));
    }
}

// llvmpipe reads the variable once, so each count needs a new process.
TEST_F(Stills, DoNotDependOnTheNumberOfThreads) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const Image picture = still();
    const std::string_view bytes(reinterpret_cast<const char*>(picture.pixels.data()), 4 * picture.pixels.size());
    const std::string hash = std::to_string(std::hash<std::string_view>{}(bytes));
    for (const char* threads : {"0", "5"}) {
        setenv("LP_NUM_THREADS", threads, 1);
        EXPECT_EXIT((std::cerr << hash, std::_Exit(0)), testing::ExitedWithCode(0), hash) << threads << " threads";
    }
    unsetenv("LP_NUM_THREADS");
}

TEST_F(Stills, SubmittedOnesComeBackInOrderWhateverHappensMeanwhile) {
    std::vector<Image> expected;
    for (int i = 0; i < 2; ++i) {
        view = editor.view();
        expected.push_back(still());
        renderer().submit(scene, view, size);
    }
    scene = {};
    for (const Image& picture : expected) EXPECT_TRUE(samePicture(renderer().collect().color, picture));
    EXPECT_THROW(renderer().collect(), UsageError);
}

TEST_F(Stills, TwoRenderersShareAContextAndAScene) {
    Renderer other(loader(), settings, strictLog());
    for (int i = 0; i < 10; ++i) {
        editor.edit();
        other.drawOffscreen(scene, view, size);
        ASSERT_TRUE(samePicture(frame(), other.offscreenImage())) << "at frame " << i;
    }
}

TEST_F(Stills, ThreadsWithTheirOwnContextsGetTheSamePicture) {
    const auto renderAlone = [this] {
        const HeadlessContext context("cpu");
        failOnGlErrors(context.loader());
        Scene own;
        const RandomEditor filler(own, 2);
        return Renderer(context.loader(), settings, strictLog()).render(own, view, size).color;
    };
    const Image expected = still();
    std::array pictures{std::async(std::launch::async, renderAlone), std::async(std::launch::async, renderAlone)};
    for (auto& picture : pictures) EXPECT_TRUE(samePicture(picture.get(), expected));
}

TEST_F(Rendering, DepthsNormalsAndIdsMatchTheRayTracerOnEveryDriver) {
    addFloor();
    Dice dice(8);
    for (int i = 0; i < 10; ++i) scene.add(Shape{boxMesh()}, dice.transform());
    addLight(LightType::sun, {1.0, 2.0, 0.5});
    for (const bool orthographic : {false, true}) {
        SCOPED_TRACE(orthographic ? "orthographic" : "perspective");
        view.camera = {.orthographic = orthographic, .halfHeight = 5.0};
        const Truth truth = trace(scene, view, size);
        const Frame passes = renderer().render(
            scene, view, size, {.color = false, .depth = true, .normals = true, .ids = true, .visibility = true});
        EXPECT_TRUE(passes.color.pixels.empty());
        int wrong = 0;
        for (std::size_t i = 0; i < truth.ids.pixels.size(); ++i) {
            const bool right =
                passes.ids.pixels[i] == truth.ids.pixels[i] &&
                std::abs(passes.depth.pixels[i] - truth.depth.pixels[i]) <= 1e-3f * truth.depth.pixels[i] &&
                glm::distance(passes.normals.pixels[i], truth.normals.pixels[i]) < 2e-3f &&
                (truth.ids.pixels[i] != 0 || passes.visibility.pixels[i] == 1.0f);
            wrong += right ? 0 : 1;
        }
        // The rasteriser snaps vertices to 1/256 of a pixel, which tips a few pixels on edges.
        EXPECT_LT(wrong, 20);
        EXPECT_GT(std::ranges::count(truth.ids.pixels, 0U), 1000);
    }
}

/// A host with a framebuffer of its own.
class Host : public Stills {
public:
    static constexpr glm::u8vec4 kHostColor{255, 0, 255, 255};

    Host() {
        const Image blank(canvas.size().x, canvas.size().y, kHostColor);
        canvas = {gl, canvas.size(), gl::kSrgba8, blank.pixels.data()};
        gl::drawInto(gl, framebuffer, std::array<const gl::Texture2D*, 1>{&canvas});
        target = {size, framebuffer.name(), {10, 5}};
    }

    /// What is in the target. Expects that nothing was drawn around it.
    Image shown() {
        Image whole(canvas.size().x, canvas.size().y);
        gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        gl.PixelStorei(GL_PACK_ROW_LENGTH, 0);
        gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer.name());
        gl.ReadPixels(0, 0, whole.width, whole.height, GL_RGBA, GL_UNSIGNED_BYTE, whole.pixels.data());
        Image picture(size.x, size.y);
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                picture.at(x, size.y - 1 - y) =
                    std::exchange(whole.at(target.origin.x + x, target.origin.y + y), kHostColor);
            }
        }
        EXPECT_TRUE(samePicture(whole, {whole.width, whole.height, kHostColor}));
        return picture;
    }

    void leaveHostileState() {
        for (const GLenum feature : kSwitches) gl.Enable(feature);
        gl.Viewport(1, 2, 3, 4);
        gl.Scissor(4, 3, 2, 1);
        gl.DepthRange(0.7, 0.2);
        gl.DepthFunc(GL_NEVER);
        gl.DepthMask(GL_FALSE);
        gl.StencilFunc(GL_NEVER, 0, 0);
        gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
        gl.BlendFunc(GL_ZERO, GL_DST_COLOR);
        gl.BlendEquation(GL_MIN);
        gl.LogicOp(GL_XOR);
        gl.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        gl.PolygonOffset(50.0f, 9e4f);
        gl.CullFace(GL_FRONT_AND_BACK);
        gl.FrontFace(GL_CW);
        gl.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
        gl.PrimitiveRestartIndex(2);
        gl.Hint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, GL_NICEST);
        gl.ClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
        gl.PixelStorei(GL_PACK_ROW_LENGTH, 7);
        gl.PixelStorei(GL_UNPACK_SKIP_ROWS, 3);
        gl.BindVertexArray(vertexArray.name());
        for (const GLenum binding : {GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
            gl.BindBuffer(binding, buffer.name());
        gl.BufferData(GL_ARRAY_BUFFER, 512, nullptr, GL_STATIC_DRAW);
        gl.BindBufferRange(GL_UNIFORM_BUFFER, 0, buffer.name(), 256, 16);
        gl.SamplerParameteri(sampler.name(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        for (int unit = 0; unit < kUnits; ++unit) canvas.bind(gl, unit, sampler.name());
        if (gl.VERSION_4_1 != 0) {
            gl.ViewportIndexedf(0, 1.5f, 2.0f, 3.0f, 4.0f);
            gl.ViewportIndexedf(3, 9.0f, 8.0f, 7.0f, 6.0f);
            gl.ScissorIndexed(3, 5, 6, 7, 8);
            gl.DepthRangeIndexed(3, 0.1, 0.3);
            gl.Disablei(GL_SCISSOR_TEST, 3);
            gl.BlendFunci(3, GL_SRC_COLOR, GL_ONE);
            gl.BlendEquationi(3, GL_MAX);
        }
        if (gl.VERSION_4_5 != 0) gl.ClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }

    using State = std::map<std::pair<GLenum, int>, std::array<double, 4>>;

    /// By name, and by index or texture unit.
    State state() {
        State values;
        for (const GLenum name : kSwitches) gl.GetDoublev(name, values[{name, -1}].data());
        for (const GLenum name : kValues) gl.GetDoublev(name, values[{name, -1}].data());
        for (int unit = 0; unit < kUnits; ++unit) {
            gl.ActiveTexture(GL_TEXTURE0 + GLenum(unit));
            for (const GLenum name :
                 {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_BUFFER, GL_SAMPLER_BINDING})
                gl.GetDoublev(name, values[{name, unit}].data());
        }
        if (gl.VERSION_4_1 == 0) return values;
        for (const int index : {0, 3}) {
            values[{GL_SCISSOR_TEST, index}][0] = gl.IsEnabledi(GL_SCISSOR_TEST, GLuint(index));
            for (const GLenum name : {GL_VIEWPORT, GL_SCISSOR_BOX, GL_DEPTH_RANGE, GL_BLEND_SRC_RGB,
                                      GL_BLEND_EQUATION_RGB, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START})
                gl.GetDoublei_v(name, GLuint(index), values[{name, index}].data());
        }
        if (gl.VERSION_4_5 != 0) gl.GetDoublev(GL_CLIP_ORIGIN, values[{GL_CLIP_ORIGIN, -1}].data());
        return values;
    }

    static constexpr int kUnits = 32;
    // clang-format off
    static constexpr std::array kSwitches{
        GL_BLEND, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE5, GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST,
        GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART, GL_RASTERIZER_DISCARD,
        GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SCISSOR_TEST, GL_STENCIL_TEST};
    static constexpr std::array kValues{
        GL_ACTIVE_TEXTURE, GL_ARRAY_BUFFER_BINDING, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_CLAMP_READ_COLOR,
        GL_COLOR_WRITEMASK, GL_COPY_READ_BUFFER_BINDING, GL_COPY_WRITE_BUFFER_BINDING, GL_CULL_FACE_MODE,
        GL_CURRENT_PROGRAM, GL_DEPTH_FUNC, GL_DEPTH_RANGE, GL_DEPTH_WRITEMASK, GL_DRAW_FRAMEBUFFER_BINDING,
        GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_FRAGMENT_SHADER_DERIVATIVE_HINT, GL_FRONT_FACE, GL_PACK_ROW_LENGTH,
        GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_POLYGON_MODE, GL_POLYGON_OFFSET_UNITS,
        GL_PROVOKING_VERTEX, GL_READ_FRAMEBUFFER_BINDING, GL_SCISSOR_BOX, GL_UNIFORM_BUFFER_BINDING,
        GL_UNPACK_SKIP_ROWS, GL_VERTEX_ARRAY_BINDING, GL_VIEWPORT};
    // clang-format on

    HeadlessContext context{"cpu"}; ///< Not the shared one, which the state would outlast.
    gl::Device gl{context.loader(), Profile::automatic};
    gl::Texture2D canvas{gl, {120, 80}, gl::kSrgba8};
    gl::Framebuffer framebuffer{gl};
    gl::VertexArray vertexArray{gl};
    gl::Buffer buffer{gl};
    gl::SamplerName sampler{gl};
    Target target;
};

TEST_F(Host, GlErrorsFailATest) {
    failOnGlErrors(context.loader());
    EXPECT_NONFATAL_FAILURE(gl.Enable(GL_TRIANGLES), "OpenGL");
}

TEST_F(Host, AnyStateIsToleratedAndRestoredOnEveryDriver) {
    failOnGlErrors(context.loader());
    scene.add(
        Shape{sphereMesh(1.0f, 8), scene.addMaterial({.baseColor = glm::vec4(0.6f), .alphaMode = AlphaMode::blend})},
        at(1.0, 2.0, 3.0));
    const Passes passes{.depth = true};
    Renderer own(context.loader(), settings, strictLog());
    const Frame expected = own.render(scene, view, size, passes);
    own.drawOffscreen(scene, view, size);
    const Image expectedFrame = own.offscreenImage();

    leaveHostileState();
    const State before = state();
    // Another scene in between makes the renderer upload everything again.
    Scene empty;
    own.draw(empty, view, target);
    const Frame actual = own.render(scene, view, size, passes);
    own.draw(scene, view, target);
    for (const auto& [key, value] : state())
        EXPECT_EQ(value, before.at(key)) << std::hex << "0x" << key.first << std::dec << ", index " << key.second;
    EXPECT_TRUE(samePicture(actual.color, expected.color));
    EXPECT_TRUE(actual.depth == expected.depth);
    EXPECT_TRUE(samePicture(shown(), expectedFrame));
}

TEST_F(Host, RefiningEndsAtTheStillAndStartsAgainAfterAnEdit) {
    Renderer own(context.loader(), settings, strictLog());
    for (int round = 0; round < 2; ++round) {
        for (int sample = 1; sample <= settings.samples + 1; ++sample)
            EXPECT_EQ(own.refine(scene, view, target), sample >= settings.samples);
        const Image refined = shown();
        const NodeId box = addBox({0.0, 2.0, round});
        EXPECT_FALSE(own.refine(scene, view, target));
        scene.setFlags(box, {.visible = false});
        EXPECT_TRUE(samePicture(refined, own.render(scene, view, size).color));
        scene.setFlags(box, {});
    }
}

TEST_F(Host, ATargetThatCannotBeDrawnIntoIsAUsageError) {
    failOnGlErrors(context.loader());
    Renderer own(context.loader(), settings, strictLog());
    EXPECT_THROW(own.draw(scene, view, {size, 9999}), UsageError);
    EXPECT_THROW(own.draw(scene, view, {size, 0}), UsageError) << "this context has no window";
    own.draw(scene, view, target);
}

} // namespace
} // namespace gnomon::test
