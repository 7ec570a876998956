#include "gl/state_guard.hpp"

#include <array>
#include <utility>

namespace gnomon::gl {
namespace {

constexpr GLenum kClipDistances = 8;
constexpr GLuint kDrawBuffers = 8;

template <class Value> std::array<Value, 4> query(void (*get)(GLenum, Value*), GLenum name) {
    std::array<Value, 4> values{};
    get(name, values.data());
    return values;
}

template <class Value> std::array<Value, 4> query(void (*get)(GLenum, GLuint, Value*), GLenum name, GLuint index) {
    std::array<Value, 4> values{};
    get(name, index, values.data());
    return values;
}

GLint indexedInteger(const Device& gl, GLenum name, GLuint index = 0) {
    return query(gl.GetIntegeri_v, name, index)[0];
}

// The four factors and the two equations.
template <class Query> std::array<GLenum, 6> blendingOf(const Query& name) {
    return {name(GL_BLEND_SRC_RGB),   name(GL_BLEND_DST_RGB),      name(GL_BLEND_SRC_ALPHA),
            name(GL_BLEND_DST_ALPHA), name(GL_BLEND_EQUATION_RGB), name(GL_BLEND_EQUATION_ALPHA)};
}

} // namespace

StateGuard::StateGuard(const Device& gl, int units) : gl_(&gl) {
    gl.discardErrors();
    guardIndexedState();
    guardSwitches();
    guardRasterization();
    guardBlending();
    guardBindings();
    guardTextures(units);
    guardPixelTransfer();
}

StateGuard::~StateGuard() {
    for (; !undo_.empty(); undo_.pop_back()) undo_.back()(*gl_);
}

// From OpenGL 4 on, the plain calls set every viewport and every draw buffer at once. So this is undone last.
void StateGuard::guardIndexedState() {
    const Device& now = *gl_;
    for (GLuint i = 0; now.VERSION_4_0 != 0 && i < kDrawBuffers; ++i) {
        const auto name = [&](GLenum what) { return GLenum(indexedInteger(now, what, i)); };
        undo_.emplace_back([i, blending = blendingOf(name)](const Device& gl) {
            gl.BlendFuncSeparatei(i, blending[0], blending[1], blending[2], blending[3]);
            gl.BlendEquationSeparatei(i, blending[4], blending[5]);
        });
    }
    const GLuint viewports = now.VERSION_4_1 != 0 ? GLuint(now.integer(GL_MAX_VIEWPORTS)) : 0;
    for (GLuint i = 0; i < viewports; ++i) {
        undo_.emplace_back([i, view = query(now.GetFloati_v, GL_VIEWPORT, i),
                            box = query(now.GetIntegeri_v, GL_SCISSOR_BOX, i),
                            range = query(now.GetDoublei_v, GL_DEPTH_RANGE, i),
                            scissored = now.IsEnabledi(GL_SCISSOR_TEST, i)](const Device& gl) {
            gl.ViewportIndexedfv(i, view.data());
            gl.ScissorIndexedv(i, box.data());
            gl.DepthRangeIndexed(i, range[0], range[1]);
            (scissored != 0 ? gl.Enablei : gl.Disablei)(GL_SCISSOR_TEST, i);
        });
    }
}

void StateGuard::guardSwitches() {
    const auto guard = [this](GLenum feature, bool wanted) {
        undo_.emplace_back([feature, was = gl_->IsEnabled(feature)](const Device& gl) { gl.setEnabled(feature, was); });
        gl_->setEnabled(feature, wanted);
    };
    for (const GLenum feature :
         {GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST, GL_DITHER, GL_FRAMEBUFFER_SRGB,
          GL_LINE_SMOOTH, GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART, GL_RASTERIZER_DISCARD,
          GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SCISSOR_TEST,
          GL_STENCIL_TEST, GL_PROGRAM_POINT_SIZE})
        guard(feature, false);
    for (GLenum i = 0; i < kClipDistances; ++i) guard(GL_CLIP_DISTANCE0 + i, false);
    guard(GL_TEXTURE_CUBE_MAP_SEAMLESS, true);
}

void StateGuard::guardRasterization() {
    const Device& now = *gl_;
    undo_.emplace_back([view = query(now.GetIntegerv, GL_VIEWPORT), box = query(now.GetIntegerv, GL_SCISSOR_BOX),
                        range = query(now.GetDoublev, GL_DEPTH_RANGE), mode = query(now.GetIntegerv, GL_POLYGON_MODE),
                        cull = now.integer(GL_CULL_FACE_MODE), front = now.integer(GL_FRONT_FACE),
                        compare = now.integer(GL_DEPTH_FUNC), write = now.integer(GL_DEPTH_WRITEMASK),
                        factor = query(now.GetFloatv, GL_POLYGON_OFFSET_FACTOR)[0],
                        units = query(now.GetFloatv, GL_POLYGON_OFFSET_UNITS)[0],
                        line = query(now.GetFloatv, GL_LINE_WIDTH)[0],
                        point = query(now.GetFloatv, GL_POINT_SIZE)[0]](const Device& gl) {
        gl.Viewport(view[0], view[1], view[2], view[3]);
        gl.Scissor(box[0], box[1], box[2], box[3]);
        gl.DepthRange(range[0], range[1]);
        gl.PolygonMode(GL_FRONT_AND_BACK, GLenum(mode[0]));
        gl.CullFace(GLenum(cull));
        gl.FrontFace(GLenum(front));
        gl.DepthFunc(GLenum(compare));
        gl.DepthMask(GLboolean(write));
        gl.PolygonOffset(factor, units);
        gl.LineWidth(line);
        gl.PointSize(point);
    });
    now.DepthRange(0.0, 1.0);
    now.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    now.DepthFunc(GL_GEQUAL);
    now.DepthMask(GL_TRUE);
    now.LineWidth(1.0f);
    now.PointSize(2.0f); // Anti-aliasing would fade a single pixel away.

    // These two change how drivers round what they interpolate, and so a still's bytes.
    undo_.emplace_back([vertex = GLenum(now.integer(GL_PROVOKING_VERTEX)),
                        hint = GLenum(now.integer(GL_FRAGMENT_SHADER_DERIVATIVE_HINT))](const Device& gl) {
        gl.ProvokingVertex(vertex);
        gl.Hint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, hint);
    });
    now.ProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    now.Hint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, GL_DONT_CARE);

    if (now.VERSION_4_5 == 0) return;
    undo_.emplace_back([origin = now.integer(GL_CLIP_ORIGIN), depth = now.integer(GL_CLIP_DEPTH_MODE)](
                           const Device& gl) { gl.ClipControl(GLenum(origin), GLenum(depth)); });
    now.ClipControl(GL_LOWER_LEFT, now.caps().clipControl() ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

void StateGuard::guardBlending() {
    const Device& now = *gl_;
    for (GLuint i = 0; i < kDrawBuffers; ++i) {
        const auto mask = query(now.GetBooleani_v, GL_COLOR_WRITEMASK, i);
        undo_.emplace_back([i, mask, blend = now.IsEnabledi(GL_BLEND, i)](const Device& gl) {
            gl.ColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
            (blend != 0 ? gl.Enablei : gl.Disablei)(GL_BLEND, i);
        });
    }
    const auto name = [&](GLenum what) { return GLenum(now.integer(what)); };
    undo_.emplace_back([blending = blendingOf(name)](const Device& gl) {
        gl.BlendFuncSeparate(blending[0], blending[1], blending[2], blending[3]);
        gl.BlendEquationSeparate(blending[4], blending[5]);
    });
    now.Disable(GL_BLEND);
    now.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    now.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    now.BlendEquation(GL_FUNC_ADD);
}

void StateGuard::guardBindings() {
    const Device& now = *gl_;
    const auto guardBuffer = [&](GLenum target, GLenum binding) {
        undo_.emplace_back(
            [target, was = GLuint(now.integer(binding))](const Device& gl) { gl.BindBuffer(target, was); });
        now.BindBuffer(target, 0);
    };
    guardBuffer(GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING);
    guardBuffer(GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING);
    guardBuffer(GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING);
    guardBuffer(GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING);
    guardBuffer(GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING);
    guardBuffer(GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING);
    if (now.caps().multiDraw()) guardBuffer(GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING);

    undo_.emplace_back([buffer = GLuint(indexedInteger(now, GL_UNIFORM_BUFFER_BINDING)),
                        start = indexedInteger(now, GL_UNIFORM_BUFFER_START),
                        size = indexedInteger(now, GL_UNIFORM_BUFFER_SIZE)](const Device& gl) {
        if (size > 0) {
            gl.BindBufferRange(GL_UNIFORM_BUFFER, 0, buffer, start, size);
        } else {
            gl.BindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
        }
    });
    undo_.emplace_back([program = GLuint(now.integer(GL_CURRENT_PROGRAM)),
                        vertices = GLuint(now.integer(GL_VERTEX_ARRAY_BINDING)),
                        draw = GLuint(now.integer(GL_DRAW_FRAMEBUFFER_BINDING)),
                        read = GLuint(now.integer(GL_READ_FRAMEBUFFER_BINDING))](const Device& gl) {
        // A program that the host had deleted vanished when we replaced it.
        gl.UseProgram(gl.IsProgram(program) != 0 ? program : 0);
        gl.BindVertexArray(vertices);
        gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, draw);
        gl.BindFramebuffer(GL_READ_FRAMEBUFFER, read);
    });
    if (!now.caps().compute) return;
    undo_.emplace_back([texture = GLuint(indexedInteger(now, GL_IMAGE_BINDING_NAME)),
                        level = indexedInteger(now, GL_IMAGE_BINDING_LEVEL),
                        layered = GLboolean(indexedInteger(now, GL_IMAGE_BINDING_LAYERED)),
                        layer = indexedInteger(now, GL_IMAGE_BINDING_LAYER),
                        access = GLenum(indexedInteger(now, GL_IMAGE_BINDING_ACCESS)),
                        format = GLenum(indexedInteger(now, GL_IMAGE_BINDING_FORMAT))](const Device& gl) {
        gl.BindImageTexture(0, texture, level, layered, layer, access, format);
    });
}

void StateGuard::guardTextures(int units) {
    const Device& now = *gl_;
    undo_.emplace_back([was = GLenum(now.integer(GL_ACTIVE_TEXTURE))](const Device& gl) { gl.ActiveTexture(was); });
    std::vector<std::pair<GLenum, GLenum>> targets{{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
                                                   {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
                                                   {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER}};
    if (now.caps().cubeArrays()) targets.emplace_back(GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY);
    for (GLuint unit = 0; unit < GLuint(units); ++unit) {
        now.ActiveTexture(GL_TEXTURE0 + unit);
        for (const auto& [target, binding] : targets) {
            undo_.emplace_back(
                [kind = target, was = GLuint(now.integer(binding))](const Device& gl) { gl.BindTexture(kind, was); });
        }
        undo_.emplace_back([unit, sampler = GLuint(now.integer(GL_SAMPLER_BINDING))](const Device& gl) {
            gl.ActiveTexture(GL_TEXTURE0 + unit);
            gl.BindSampler(unit, sampler);
        });
    }
}

void StateGuard::guardPixelTransfer() {
    const auto guard = [this](GLenum name, GLint wanted) {
        undo_.emplace_back([name, was = gl_->integer(name)](const Device& gl) { gl.PixelStorei(name, was); });
        gl_->PixelStorei(name, wanted);
    };
    for (const GLenum name : {GL_PACK_SWAP_BYTES, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,
                              GL_UNPACK_SWAP_BYTES, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
                              GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES})
        guard(name, 0);
    guard(GL_PACK_ALIGNMENT, 4);
    guard(GL_UNPACK_ALIGNMENT, 4);
    undo_.emplace_back([was = GLenum(gl_->integer(GL_CLAMP_READ_COLOR))](const Device& gl) {
        gl.ClampColor(GL_CLAMP_READ_COLOR, was);
    });
    gl_->ClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
}

} // namespace gnomon::gl
