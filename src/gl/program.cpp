#include "gl/program.hpp"

#include <array>
#include <gnomon/error.hpp>
#include <numeric>
#include <spdlog/fmt/fmt.h>
#include <vector>

namespace gnomon::gl {
namespace {

using Log = std::array<GLchar, 4096>;

int glslVersion(Profile profile) {
    if (profile == Profile::gl45) return 450;
    return profile == Profile::gl41 ? 410 : 330;
}

} // namespace

Programs::Program::Program(Device& gl) : gl_(&gl), name_(gl.CreateProgram()) {
    gl.countObjects(1);
}

Programs::Program::~Program() {
    gl_->DeleteProgram(name_);
    gl_->countObjects(-1);
}

GLuint Programs::use(std::initializer_list<Stage> stages, const Defines& defines) {
    std::string key = defines.text();
    for (const Stage& stage : stages) key += stage.path;
    auto found = programs_.find(key);
    if (found == programs_.end()) found = programs_.emplace(std::move(key), link(stages, defines)).first;
    gl_->UseProgram(found->second->name());
    return found->second->name();
}

std::unique_ptr<Programs::Program> Programs::link(std::initializer_list<Stage> stages, const Defines& defines) const {
    auto program = std::make_unique<Program>(*gl_);
    for (const Stage& stage : stages) attach(program->name(), stage, defines);
    gl_->LinkProgram(program->name());
    GLint linked = 0;
    gl_->GetProgramiv(program->name(), GL_LINK_STATUS, &linked);
    if (linked == 0) {
        Log log{};
        gl_->GetProgramInfoLog(program->name(), GLsizei(log.size()), nullptr, log.data());
        throw DeviceError(fmt::format("the driver cannot link {}: {}", std::rbegin(stages)->path, log.data()));
    }
    gl_->UseProgram(program->name());
    for (const SamplerUnit& sampler : samplers_) {
        std::vector<GLint> units(std::size_t(sampler.count));
        std::iota(units.begin(), units.end(), sampler.unit);
        // GL ignores a missing uniform, and elements past an array's end.
        gl_->Uniform1iv(gl_->GetUniformLocation(program->name(), sampler.name), sampler.count, units.data());
    }
    return program;
}

void Programs::attach(GLuint program, const Stage& stage, const Defines& defines) const {
    const std::string source = fmt::format("#version {} core\n{}{}", glslVersion(gl_->caps().profile), defines.text(),
                                           expandIncludes(stage.path));
    const GLchar* text = source.c_str();
    const GLuint shader = gl_->CreateShader(stage.type);
    gl_->AttachShader(program, shader);
    gl_->DeleteShader(shader); // It now lives exactly as long as the program.
    gl_->ShaderSource(shader, 1, &text, nullptr);
    gl_->CompileShader(shader);
    GLint compiled = 0;
    gl_->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled != 0) return;
    Log log{};
    gl_->GetShaderInfoLog(shader, GLsizei(log.size()), nullptr, log.data());
    throw DeviceError(fmt::format("the driver cannot compile {}: {}", stage.path, log.data()));
}

} // namespace gnomon::gl
