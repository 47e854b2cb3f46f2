package dev.canter.env.conformance;

import static dev.canter.env.conformance.CheckContext.ROWS;

import dev.canter.env.play.PlayFeature;
import dev.canter.env.play.PlayMode;
import dev.canter.env.play.Playback;
import dev.canter.env.play.Viewfinder;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Renderer;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.Snapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicInteger;

/** Checks snapshots, frames and recordings. */
final class PlaybackRules {
    private static final int WIDTH = 48;
    private static final int HEIGHT = 32;
    private static final int FRAMES = 3;

    private PlaybackRules() {}

    /** If no renderer is installed, frames stay blank, but the environment's drawing methods are still called. */
    private static Viewfinder viewOf(ShardRun run) {
        Renderer renderer = ServiceLoader.load(Renderer.class)
                .findFirst()
                .orElse((scene, width, height) -> new Frame(width, height));
        return Viewfinder.of(run.env).size(WIDTH, HEIGHT).renderer(renderer);
    }

    private static boolean isVisible(ShardRun run) {
        return PlayFeature.of(run.env).contains(PlayFeature.VIDEO_CAPTURE);
    }

    /** Statement 34: a snapshot holds the present state, and taking snapshots or frames does not affect the run. */
    static String snapshotsAndFrames(CheckContext context) {
        ShardRun run = context.open(context.shortEpisodes());
        Optional<BackendFixture> anyBackend = BackendFixture.of(run);
        run.env.initialize();
        Optional<BackendFixture> fixture =
                anyBackend.filter(found -> found.declaresOrRefuses(Capability.SNAPSHOTS, found.backend::snapshot));
        boolean visible = isVisible(run);
        try (Viewfinder view = viewOf(run)) {
            if (!visible) Expect.unsupported("a frame of rows that are not Visible", view::frame);
            if (!visible && fixture.isEmpty()) {
                throw new SkipException(
                        "the environment has no snapshots or Visible rows, and a frame is refused as unsupported");
            }
            context.assumeRepeatable();
            List<RowReading> trace = run.play(CheckLimits.MIN_STEPS, () -> {
                fixture.ifPresent(PlaybackRules::expectSnapshot);
                if (visible && run.stepsTaken % 4 < 2) Arrays.fill(view.frame().rgb(), (byte) -1);
            });
            List<RowReading> expected = context.open(context.shortEpisodes()).playAndClose(CheckLimits.MIN_STEPS);
            Expect.same("with pictures taken between the steps", trace, expected);
        }
        if (fixture.isEmpty()) return "frames; it has no snapshots";
        fixture.get().assumeViews();
        return visible ? "snapshots and frames" : "snapshots; it has no Visible rows";
    }

    private static void expectSnapshot(BackendFixture fixture) {
        Snapshot snapshot = fixture.backend.snapshot();
        Snapshot.Layout layout = snapshot.layout();
        Expect.equal("the layout of a snapshot", layout, Snapshot.Layout.of(fixture.model));
        Expect.equal("the size of a snapshot", snapshot.values().length, ROWS * layout.width());
        for (int row = 0; row < ROWS; row++) {
            expectPart("time", new float[] {snapshot.time(row)}, fixture.copyRows(Field.TIME, row), 0);
            expectPart("qpos", snapshot.qpos(row), fixture.copyRows(Field.QPOS, row), 0);
            expectPart("qvel", snapshot.qvel(row), fixture.copyRows(Field.QVEL, row), 0);
            double[] mocap = fixture.copyRows(Field.MOCAP, row);
            expectPart("mocap positions", snapshot.mocapPositions(row), mocap, 0);
            expectPart("mocap quaternions", snapshot.mocapQuaternions(row), mocap, 3 * layout.mocapBodies());
        }
        // The snapshot must be a copy, so overwriting it must not change the run.
        Arrays.fill(snapshot.values(), Float.NaN);
    }

    private static void expectPart(String name, float[] part, double[] view, int from) {
        for (int i = 0; i < part.length && view.length > 0; i++) {
            Expect.equal("a snapshot's " + name + "[" + i + "]", part[i], (float) view[from + i]);
        }
    }

    /** Statement 35: a recording of n steps has n frames, and bad playback options are refused. */
    static String playback(CheckContext context) {
        ShardRun run = context.open(context.options().withMaxEpisodeSteps(2));
        run.env.initialize();
        List<Frame> frames = new ArrayList<>();
        try (Viewfinder view = viewOf(run)) {
            // This encoder writes no file.
            Playback playback = Playback.of(view)
                    .steps(FRAMES)
                    .output(Path.of("unwritten.mp4"))
                    .encoder((file, framesPerSecond) -> frames::add);
            var starts = new AtomicInteger();
            Runnable play = () -> playback.play(starts::incrementAndGet, previous -> {
                run.step();
                return run.stepsTaken;
            });
            playback.mode(PlayMode.NONE);
            play.run();
            Expect.equal("the number of callbacks in mode none", starts.get() + run.stepsTaken, 0);
            playback.mode(PlayMode.RECORD);
            if (!isVisible(run)) {
                Expect.unsupported("a recording of rows that are not Visible", play);
                throw new SkipException(
                        "the environment has no Visible rows, and a recording is refused as unsupported");
            }
            play.run();
            List<Integer> counts = List.of(starts.get(), run.stepsTaken, frames.size());
            Expect.equal("the number of starts, steps and frames", counts, List.of(1, FRAMES, FRAMES));
            for (Frame frame : frames) {
                Expect.equal("the size of a frame", List.of(frame.width(), frame.height()), List.of(WIDTH, HEIGHT));
            }
            expectRefusals(run, view);
        }
        return "a recording of " + FRAMES + " frames";
    }

    private static void expectRefusals(ShardRun run, Viewfinder view) {
        Expect.illegalArgument("the mode cinema", () -> PlayMode.parse("cinema"));
        Expect.illegalArgument("the camera key cam_zoom", () -> view.camera(Map.of("cam_zoom", 2)));
        Expect.illegalArgument("a sphere of radius -1", () -> Overlay.sphere(Point.ORIGIN, -1));
        Runnable oneList =
                () -> view.overlays(() -> List.of(List.<Overlay>of())).frame();
        if (PlayFeature.of(run.env).contains(PlayFeature.DEBUG_OVERLAY)) {
            Expect.illegalArgument("one list of overlays for " + ROWS + " rows", oneList);
        } else {
            Expect.unsupported("an overlay on rows that are not Drawable", oneList);
        }
    }
}
