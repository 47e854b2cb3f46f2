package dev.canter.backends.render;

import dev.canter.backends.raster.Projection;
import dev.canter.backends.raster.ScreenTriangles;
import dev.canter.backends.text.TextPainter;
import dev.canter.common.ParallelFor;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Renderer;
import dev.canter.env.scene.Scene;
import java.util.List;
import java.util.stream.Stream;

/** The built-in renderer for playback, which draws in tiles on the CPU. The result does not depend on its threads. */
public final class SoftwareRenderer implements Renderer {
    private static final int MAX_THREADS = 16;

    /** The near plane, as a fraction of the camera's distance. */
    private static final double NEAR = 0.01;

    private final ModelCache models = new ModelCache();
    private final SceneMesh mesh = new SceneMesh();
    private final ScreenTriangles triangles = new ScreenTriangles();
    private final ShadowMap shadows = new ShadowMap();
    private final ParallelFor pool;
    private final List<TilePainter> painters;

    public SoftwareRenderer() {
        this(Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()));
    }

    SoftwareRenderer(int threads) {
        pool = new ParallelFor(threads);
        painters = Stream.generate(TilePainter::new).limit(threads).toList();
    }

    @Override
    public Frame render(Scene scene, int width, int height) {
        var frame = new Frame(width, height);
        Camera camera = scene.camera();
        // Coordinates are relative to the camera's target, so that floats stay precise however far a robot has run.
        Point eye = scene.eye().minus(scene.target());
        Projection view = Projection.perspective(
                eye, camera.forward(), camera.right(), width, height, camera.camFov(), NEAR * camera.camDistance());
        mesh.fill(new InstanceCollector(scene, view, models).inDrawingOrder());
        // The projections for the camera and for the sun are independent, so they run in parallel.
        pool.run(2, (task, _) -> {
            if (task == 0) {
                triangles.project(view, mesh.positions, mesh.vertices(), mesh.corners, mesh.triangles());
            } else {
                shadows.prepare(mesh, camera.camDistance());
            }
        });
        pool.run(shadows.tiles(), (tile, worker) -> shadows.draw(tile, painters.get(worker).shadowTile));
        var lighting = new Lighting(scene, view, shadows);
        pool.run(
                triangles.tiles(),
                (tile, worker) -> painters.get(worker).paint(triangles, tile, mesh, lighting, frame));
        for (Overlay overlay : scene.overlays()) drawLabel(overlay, scene, view, frame);
        return frame;
    }

    @Override
    public void close() {
        pool.close();
    }

    private static void drawLabel(Overlay overlay, Scene scene, Projection view, Frame frame) {
        String text = overlay.text();
        if (text == null) return;
        Point at = view.project(overlay.pose().position().minus(scene.target()));
        if (at.z() < view.near()) return;
        TextPainter.draw(frame, text, at.x(), at.y(), Math.max(9, frame.height() / 45.0), overlay.color());
    }
}
