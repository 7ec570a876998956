// Renders a ball and its shadow into smallest.png. It needs no display and no GPU.
#include <gnomon/framing.hpp>
#include <gnomon/headless.hpp>
#include <gnomon/image_io.hpp>
#include <gnomon/renderer.hpp>

int main() {
    using namespace gnomon;
    Scene scene;
    scene.add(Shape{planeMesh({4, 4})});
    scene.add(Shape{sphereMesh(0.5f)}, {.translation = {0, 0.8, 0}});
    scene.add(Light{.type = LightType::sun}, lookAt({-1, 3, 2}, {0, 0, 0}));

    const HeadlessContext context;
    Renderer renderer(context.loader());
    const glm::ivec2 size(640, 360);
    savePng("smallest.png", renderer.render(scene, frameScene(scene, size), size).color);
}
