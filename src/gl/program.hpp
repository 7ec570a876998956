#pragma once
#include "gl/device.hpp"
#include "gl/shader_source.hpp"

#include <memory>
#include <unordered_map>

namespace gnomon::gl {

struct Stage {
    GLenum type;
    std::string_view path;
};

/// Which unit a sampler of that name reads. GLSL 3.30 cannot say so itself.
struct SamplerUnit {
    const char* name;
    int unit;
    int count = 1; ///< For an array: the most elements, which take the units that follow.
};

/// Compiles each variant of each program once, when it is first used.
class Programs {
public:
    Programs(Device& gl, std::span<const SamplerUnit> samplers) : gl_(&gl), samplers_(samplers) {}

    /// Makes the program current and returns it. Throws `DeviceError` with the compiler's log if the driver rejects it.
    GLuint use(std::initializer_list<Stage> stages, const Defines& defines);

private:
    class Program {
    public:
        explicit Program(Device& gl);
        ~Program();
        Program(const Program&) = delete;
        Program(Program&&) = delete;
        Program& operator=(const Program&) = delete;
        Program& operator=(Program&&) = delete;
        [[nodiscard]] GLuint name() const { return name_; }

    private:
        Device* gl_;
        GLuint name_;
    };

    [[nodiscard]] std::unique_ptr<Program> link(std::initializer_list<Stage> stages, const Defines& defines) const;
    void attach(GLuint program, const Stage& stage, const Defines& defines) const;

    Device* gl_;
    std::span<const SamplerUnit> samplers_;
    std::unordered_map<std::string, std::unique_ptr<Program>> programs_;
};

} // namespace gnomon::gl
