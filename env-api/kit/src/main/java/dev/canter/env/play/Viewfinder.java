package dev.canter.env.play;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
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
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes pictures of an environment as it is now, on the thread that steps it. The environment stays the caller's.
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
    private @Nullable SceneLayout stage;
    private @Nullable Camera camera;

    private Viewfinder(VectorEnv env) {
        this.env = env;
        rows = env.rows();
    }

    public static Viewfinder of(VectorEnv env) {
        return new Viewfinder(env);
    }

    /** By default 1280 by 720. */
    public Viewfinder size(int width, int height) {
        Frame.requireSize(width, height);
        this.width = width;
        this.height = height;
        return this;
    }

    /** Shows the first so many rows; by default all. */
    public Viewfinder rows(int rows) {
        new Problems()
                .require(rows >= 1 && rows <= env.rows(), "rows", rows, "from 1 to " + env.rows())
                .throwIfAny();
        this.rows = rows;
        return restage();
    }

    /** The metres between rows; by default the environment's own. */
    public Viewfinder spacing(double metres) {
        new Problems().positive("spacing", metres).throwIfAny();
        spacing = OptionalDouble.of(metres);
        return restage();
    }

    /** Changes keys of the {@link Camera} that the environment suggests. Naming a point ends its tracking. */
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
        if (camera == null) camera = isDrawable() ? stage().suggestedCamera().with(cameraKeys) : Camera.DEFAULT;
        return camera;
    }

    /** Marks to draw beside the environment's own. */
    public Viewfinder overlays(OverlaySupplier supplier) {
        PlayFeature.DEBUG_OVERLAY.require(env);
        overlays = supplier;
        return this;
    }

    /** Draws what {@code supplier} returns, which is asked once a frame, in place of the present state. */
    public Viewfinder snapshots(Supplier<Snapshot> supplier) {
        PlayFeature.PHYSICS_STATE_PLAYBACK.require(env);
        snapshots = supplier;
        return this;
    }

    /** Takes over a renderer, to use in place of the service. */
    public Viewfinder renderer(Renderer own) {
        close();
        renderer = own;
        return this;
    }

    /** The only mode is {@code rgb_array}, which is {@link #frame()}. */
    public Frame render(String mode) {
        new Problems()
                .require(mode.equals("rgb_array"), "the render mode", mode, "rgb_array")
                .throwIfAny();
        return frame();
    }

    /** A new picture. It begins the environment's first episodes, unless that has happened. */
    public Frame frame() {
        PlayFeature.VIDEO_CAPTURE.require(env);
        if (!isDrawable()) return tiles();
        Scene scene = scene();
        return findRenderer()
                .orElseThrow(() -> new UnsupportedOperationException(Playback.NO_RENDERER))
                .render(scene, width, height);
    }

    /** What the next picture would show, for rows that are {@link Drawable}. */
    public Scene scene() {
        PlayFeature.DEBUG_OVERLAY.require(env);
        env.initialize();
        Camera current = camera();
        stage().check(current);
        IntFunction<List<Overlay>> marks = takeOverlays();
        Supplier<Scene> look = () -> stage().scene(current, marks, env.stepCounter());
        if (snapshots == null) return look.get();
        return SnapshotView.during(((SimEnv) env).backend(), snapshots.get(), look);
    }

    /** One frame a step, and at least one a second. */
    public int framesPerSecond() {
        return Math.clamp(Math.round(1 / stepSeconds()), 1, Integer.MAX_VALUE);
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
        if (renderer == null) renderer = Services.first(Renderer.class).orElse(null);
        return Optional.ofNullable(renderer);
    }

    private boolean isDrawable() {
        return env.visible(0).orElse(null) instanceof Drawable;
    }

    private Viewfinder restage() {
        stage = null;
        camera = null;
        return this;
    }

    private SceneLayout stage() {
        if (stage != null) return stage;
        env.initialize();
        List<Drawable> shown = IntStream.range(0, rows)
                .mapToObj(row -> (Drawable) env.visible(row).orElseThrow())
                .toList();
        stage = new SceneLayout(shown, spacing.orElseGet(shown.getFirst()::spacing));
        return stage;
    }

    private IntFunction<List<Overlay>> takeOverlays() {
        List<? extends @Nullable List<Overlay>> byRow = overlays.overlays();
        if (byRow == null) return _ -> List.of();
        if (byRow.size() != env.rows()) {
            throw new BadInputException("the overlay supplier returned " + byRow.size()
                    + " lists, but it must return one for each of the " + env.rows() + " rows, or null");
        }
        return row -> Objects.requireNonNullElse(byRow.get(row), List.of());
    }

    private Frame tiles() {
        env.initialize();
        var frame = new Frame(width, height);
        var grid = new Grid(rows, 1);
        int across = width / grid.lines();
        int down = height / grid.columns();
        for (int row = 0; row < rows && across > 0 && down > 0; row++) {
            Frame tile = ((Paintable) env.visible(row).orElseThrow()).paint(across, down);
            frame.paste(tile, row % grid.lines() * across, row / grid.lines() * down, across, down);
        }
        return frame;
    }
}
