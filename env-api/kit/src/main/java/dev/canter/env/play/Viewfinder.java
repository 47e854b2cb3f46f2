package dev.canter.env.play;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.env.VectorEnv;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Drawable;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Paintable;
import dev.canter.env.scene.Renderer;
import dev.canter.env.scene.Scene;
import dev.canter.env.settings.Binder;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.sim.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.ServiceLoader;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Renders frames of an environment's present state. Call it on the thread that steps the environment.
 *
 * <pre>{@code
 * try (Viewfinder view = Viewfinder.of(env).size(640, 480).camera(Map.of("cam_azimuth", 45))) {
 *     Frame frame = view.render("rgb_array");
 * }
 * }</pre>
 */
public final class Viewfinder implements AutoCloseable {
    private final VectorEnv env;
    private final Map<String, Object> cameraKeys = new HashMap<>();
    private int width = 1280;
    private int height = 720;
    private int rows;
    private OptionalDouble spacing = OptionalDouble.empty();
    private OverlaySupplier overlays = () -> null;
    private @Nullable Supplier<Snapshot> snapshots;
    private @Nullable Renderer renderer;
    private @Nullable SceneLayout layout;
    private @Nullable Camera camera;

    private Viewfinder(VectorEnv env) {
        this.env = env;
        rows = env.rows();
    }

    public static Viewfinder of(VectorEnv env) {
        return new Viewfinder(env);
    }

    /** Sets the size of frames in pixels, which is 1280 by 720 by default. */
    public Viewfinder size(int width, int height) {
        Frame.requireSize(width, height);
        this.width = width;
        this.height = height;
        return this;
    }

    /** Shows only the first {@code rows} rows. By default all are shown. */
    public Viewfinder rows(int rows) {
        Problems.check(rows >= 1 && rows <= env.rows(), "rows", rows, "from 1 to " + env.rows());
        this.rows = rows;
        return clearLayout();
    }

    /** Sets the distance between rows. By default it is the environment's {@link Drawable#spacing}. */
    public Viewfinder spacing(double metres) {
        new Problems().positive("spacing", metres).throwIfAny();
        spacing = OptionalDouble.of(metres);
        return clearLayout();
    }

    /** Overrides keys of the environment's suggested {@link Camera}. Giving {@code cam_lookat} turns tracking off. */
    public Viewfinder camera(Map<String, ?> keys) {
        if (Camera.DEFAULT.with(keys).target().isPresent()) cameraKeys.put("cam_tracking", false);
        cameraKeys.putAll(keys);
        camera = null;
        return this;
    }

    public Viewfinder camera(Camera whole) {
        cameraKeys.putAll(Binder.values("", whole));
        camera = whole;
        return this;
    }

    /** The camera in use. */
    public Camera camera() {
        if (camera == null) camera = isDrawable() ? layout().suggestedCamera().with(cameraKeys) : Camera.DEFAULT;
        return camera;
    }

    /** Adds overlays to those of the environment. */
    public Viewfinder overlays(OverlaySupplier supplier) {
        PlayFeature.DEBUG_OVERLAY.require(env);
        overlays = supplier;
        return this;
    }

    /** Draws snapshots instead of the present state. {@code supplier} is called once for each frame. */
    public Viewfinder snapshots(Supplier<Snapshot> supplier) {
        PlayFeature.PHYSICS_STATE_PLAYBACK.require(env);
        snapshots = supplier;
        return this;
    }

    /** Uses this renderer instead of the one that is installed as a service. The viewfinder closes it. */
    public Viewfinder renderer(Renderer own) {
        close();
        renderer = own;
        return this;
    }

    /** Gymnasium's name for {@link #frame()}. The only mode is {@code rgb_array}. */
    public Frame render(String mode) {
        Problems.check(mode.equals("rgb_array"), "the render mode", mode, "rgb_array");
        return frame();
    }

    /** Renders a new frame. This initialises the environment if that has not been done. */
    public Frame frame() {
        PlayFeature.VIDEO_CAPTURE.require(env);
        if (!isDrawable()) return paintTiles();
        Scene scene = scene();
        return findRenderer()
                .orElseThrow(() -> new UnsupportedOperationException(Playback.NO_RENDERER))
                .render(scene, width, height);
    }

    /** The scene that the next frame would show. The rows must be {@link Drawable}. */
    public Scene scene() {
        PlayFeature.DEBUG_OVERLAY.require(env);
        env.initialize();
        Camera current = camera();
        layout().check(current);
        IntFunction<List<Overlay>> extraOverlays = suppliedOverlays();
        Supplier<Scene> build = () -> layout().scene(current, extraOverlays, env.stepCounter());
        if (snapshots == null) return build.get();
        return SnapshotView.during(((SimEnv) env).backend(), snapshots.get(), build);
    }

    /** The frame rate at which one frame for each step plays in real time, but at least 1. */
    public int framesPerSecond() {
        return (int) Math.max(1, Math.min(Math.round(1 / stepSeconds()), Integer.MAX_VALUE));
    }

    /** Closes the renderer, and not the environment. */
    @Override
    public void close() {
        if (renderer != null) renderer.close();
        renderer = null;
    }

    VectorEnv env() {
        return env;
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    double stepSeconds() {
        PlayFeature.VIDEO_CAPTURE.require(env);
        double seconds = env.visible(0).orElseThrow().stepSeconds();
        new Problems().positive("the environment's stepSeconds()", seconds).throwIfAny();
        return seconds;
    }

    /** Empty if the rows need a renderer and there is none. */
    Optional<String> rendererName() {
        if (!isDrawable()) return Optional.of("environment");
        return findRenderer().map(found -> found.getClass().getSimpleName());
    }

    private Optional<Renderer> findRenderer() {
        if (renderer == null) {
            renderer = ServiceLoader.load(Renderer.class).findFirst().orElse(null);
        }
        return Optional.ofNullable(renderer);
    }

    private boolean isDrawable() {
        return env.visible(0).orElse(null) instanceof Drawable;
    }

    private Viewfinder clearLayout() {
        layout = null;
        camera = null;
        return this;
    }

    private SceneLayout layout() {
        if (layout != null) return layout;
        env.initialize();
        List<Drawable> shown = IntStream.range(0, rows)
                .mapToObj(row -> (Drawable) env.visible(row).orElseThrow())
                .toList();
        layout = new SceneLayout(shown, spacing.orElseGet(shown.get(0)::spacing));
        return layout;
    }

    private IntFunction<List<Overlay>> suppliedOverlays() {
        List<? extends @Nullable List<Overlay>> byRow = overlays.overlays();
        if (byRow == null) return row -> List.of();
        if (byRow.size() != env.rows()) {
            throw new BadInputException("the overlay supplier returned " + byRow.size()
                    + " lists, but it must return one for each of the " + env.rows() + " rows, or null");
        }
        return row -> Objects.requireNonNullElse(byRow.get(row), List.of());
    }

    /** For {@link Paintable} rows: each paints one tile of the frame. */
    private Frame paintTiles() {
        env.initialize();
        var frame = new Frame(width, height);
        var grid = new RowGrid(rows, 1);
        int tileWidth = width / grid.sizeX();
        int tileHeight = height / grid.sizeY();
        for (int row = 0; row < rows && tileWidth > 0 && tileHeight > 0; row++) {
            Frame tile = ((Paintable) env.visible(row).orElseThrow()).paint(tileWidth, tileHeight);
            frame.paste(tile, row % grid.sizeX() * tileWidth, row / grid.sizeX() * tileHeight, tileWidth, tileHeight);
        }
        return frame;
    }
}
