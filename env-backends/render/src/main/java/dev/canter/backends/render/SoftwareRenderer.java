package dev.canter.backends.render;

import dev.canter.backends.raster.Lens;
import dev.canter.backends.raster.Projection;
import dev.canter.common.ParallelFor;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Renderer;
import dev.canter.env.scene.Scene;
import java.util.List;
import java.util.stream.Stream;

/** The built-in renderer. One scene gives the same bytes for any number of threads. */
public final class SoftwareRenderer implements Renderer {
    private static final int MOST_THREADS = 16;

    /** As a share of the camera's distance. */
    private static final double NEAR = 0.01;

    private final Models models = new Models();
    private final Geometry geometry = new Geometry();
    private final Projection projection = new Projection();
    private final ShadowMap shadows = new ShadowMap();
    private final ParallelFor pool;
    private final List<TilePainter> painters;

    public SoftwareRenderer() {
        this(Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()));
    }

    SoftwareRenderer(int threads) {
        pool = new ParallelFor(threads);
        painters = Stream.generate(TilePainter::new).limit(threads).toList();
    }

    @Override
    public Frame render(Scene scene, int width, int height) {
        var frame = new Frame(width, height);
        Camera camera = scene.camera();
        // Everything is placed about the target, so that floats stay precise however far a robot has run.
        Point eye = scene.eye().minus(scene.target());
        Lens lens = Lens.perspective(
                eye, camera.forward(), camera.right(), width, height, camera.camFov(), NEAR * camera.camDistance());
        geometry.fill(new Parts(scene, lens, models).inDrawingOrder());
        pool.run(2, (task, _) -> {
            if (task == 0) {
                projection.begin(lens, geometry.positions, geometry.vertices());
                projection.add(geometry.corners, 0, geometry.triangles(), false);
            } else {
                shadows.aim(geometry, camera.camDistance());
            }
        });
        pool.run(
                shadows.tiles(),
                (tile, worker) -> shadows.draw(tile, painters.get(worker).centered()));
        var lighting = new Lighting(scene, lens, shadows);
        pool.run(
                projection.tiles(),
                (tile, worker) -> painters.get(worker).paint(projection, tile, geometry, lighting, frame));
        for (Overlay overlay : scene.overlays()) label(overlay, scene, lens, frame);
        return frame;
    }

    @Override
    public void close() {
        pool.close();
    }

    private static void label(Overlay overlay, Scene scene, Lens lens, Frame frame) {
        String text = overlay.text();
        if (text == null) return;
        Point at = lens.project(overlay.pose().position().minus(scene.target()));
        if (at.z() < lens.near()) return;
        Lettering.draw(frame, text, at.x(), at.y(), Math.max(9, frame.height() / 45.0), overlay.color());
    }
}
