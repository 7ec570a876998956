// Renders box_on_floor.gltf, and succeeds if the floor is darker where the box shades it.
#include <gnomon/error.hpp>
#include <gnomon/framing.hpp>
#include <gnomon/headless.hpp>
#include <gnomon/image_io.hpp>
#include <gnomon/load.hpp>

int main(int argc, char** argv) try {
    if (argc != 3) throw gnomon::UsageError("usage: consumer SCENE OUT.png");
    gnomon::Scene scene;
    gnomon::loadScene(scene, argv[1]);

    const gnomon::HeadlessContext context;
    gnomon::Renderer renderer(context.loader(), {.cascades = 3, .samples = 1});
    const glm::ivec2 size(64, 64);
    const gnomon::Image image = renderer.render(scene, gnomon::defaultView(scene, size), size).color;
    gnomon::savePng(argv[2], image);
    return image.at(40, 32).g < image.at(24, 32).g / 2 ? 0 : 1;
} catch (const gnomon::Error& error) {
    gnomon::standardErrorLog()(gnomon::Severity::error, error.what());
    return 1;
}
