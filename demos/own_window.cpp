// Plays a glTF or VRML file in a window and an OpenGL context that the program owns.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <gnomon/error.hpp>
#include <gnomon/framing.hpp>
#include <gnomon/load.hpp>
#include <gnomon/renderer.hpp>
#include <iostream>

namespace {

GLFWwindow* openWindow() {
    if (glfwInit() == GLFW_FALSE) throw gnomon::DeviceError("there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(640, 360, "Own window", nullptr, nullptr);
    if (window == nullptr) throw gnomon::DeviceError("there is no OpenGL 3.3");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return window;
}

void play(gnomon::Scene& scene, GLFWwindow* window) {
    gnomon::Renderer renderer(glfwGetProcAddress); // It must go before the context does.
    while (glfwWindowShouldClose(window) == GLFW_FALSE) {
        glm::ivec2 size;
        glfwGetFramebufferSize(window, &size.x, &size.y);
        size = glm::max(size, 1); // A minimised window may have none.
        scene.setTime(glfwGetTime());
        renderer.draw(scene, gnomon::defaultView(scene, size), {.size = size});
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

} // namespace

int main(int argc, char** argv) {
    int status = 0;
    try {
        if (argc != 2) throw gnomon::UsageError("name one scene file");
        gnomon::Scene scene;
        gnomon::loadScene(scene, argv[1]);
        play(scene, openWindow());
    } catch (const std::exception& error) {
        std::cerr << "error: " << gnomon::printable(error.what()) << '\n';
        status = 1;
    }
    glfwTerminate();
    return status;
}
