package dev.canter.env.conformance;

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
import dev.canter.env.sim.SimEnv;
import dev.canter.env.sim.Snapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicInteger;

/** Snapshots, frames and recordings. */
final class PictureRules {
    private static final int WIDTH = 48;
    private static final int HEIGHT = 32;
    private static final int FRAMES = 3;

    static final List<Rule> RULES = List.of(
            new Rule(
                    34,
                    "Snapshots and frames",
                    "A snapshot holds the present time, positions, velocities and mocap poses, and neither drawing nor"
                            + " altering a snapshot or a frame affects the run.",
                    "Only read in solids(), overlays(), camera() and paint(): change no field, and draw nothing from"
                            + " the row's random stream.",
                    PictureRules::snapshotsAndFrames),
            new Rule(
                    35,
                    "Playback",
                    "Mode none runs nothing, a recording of n steps has n frames, and a bad mode, camera key, overlay"
                            + " count or overlay is refused.",
                    "Make every row Visible or none, with a positive stepSeconds(), and let it be drawn in any state.",
                    PictureRules::playback));

    private PictureRules() {}

    /** Without a renderer on the path, the environment's part of drawing is still done. */
    private static Viewfinder viewOf(Run run) {
        Renderer renderer =
                ServiceLoader.load(Renderer.class).findFirst().orElse((_, width, height) -> new Frame(width, height));
        return Viewfinder.of(run.env).size(WIDTH, HEIGHT).renderer(renderer);
    }

    private static boolean isVisible(Run run) {
        return PlayFeature.of(run.env).contains(PlayFeature.VIDEO_CAPTURE);
    }

    private static String snapshotsAndFrames(CheckContext trial) {
        Run run = trial.open(trial.shortEpisodes());
        Optional<BackendFixture> bench =
                run.env instanceof SimEnv ? Optional.of(new BackendFixture(trial, run)) : Optional.empty();
        List<Reading> trace = new ArrayList<>(run.observed());
        bench = bench.filter(known -> known.offers(Capability.SNAPSHOTS, known.backend::snapshot));
        try (Viewfinder view = viewOf(run)) {
            if (!isVisible(run)) {
                Expect.refusal(
                        UnsupportedOperationException.class, "a frame of rows that are not Visible", view::frame);
                if (bench.isEmpty()) {
                    throw new Skip("the environment has no snapshots or looks, and a frame is refused as unsupported");
                }
            }
            trial.needsTwins();
            while (run.tick < CheckLimits.FEWEST_STEPS) {
                bench.ifPresent(PictureRules::requireSnapshot);
                if (isVisible(run) && run.tick % 4 < 2) Arrays.fill(view.frame().rgb(), (byte) -1);
                run.step();
                trace.addAll(run.read());
            }
        }
        Expect.same(
                "with pictures taken between the steps",
                trace,
                trial.open(trial.shortEpisodes()).finish(run.tick));
        bench.ifPresent(BackendFixture::needsViews);
        return bench.isEmpty()
                ? "frames; it has no snapshots"
                : isVisible(run) ? "snapshots and frames" : "snapshots; it has no looks";
    }

    private static void requireSnapshot(BackendFixture bench) {
        Snapshot snapshot = bench.backend.snapshot();
        Expect.equal("the layout of a snapshot", snapshot.layout(), Snapshot.Layout.of(bench.model));
        Expect.equal(
                "the size of a snapshot",
                snapshot.values().length,
                CheckContext.ROWS * snapshot.layout().width());
        for (int row = 0; row < CheckContext.ROWS; row++) {
            requirePart("time", new float[] {snapshot.time(row)}, bench.of(Field.TIME, row), 0);
            requirePart("qpos", snapshot.qpos(row), bench.of(Field.QPOS, row), 0);
            requirePart("qvel", snapshot.qvel(row), bench.of(Field.QVEL, row), 0);
            double[] mocap = bench.of(Field.MOCAP, row);
            requirePart("mocap positions", snapshot.mocapPositions(row), mocap, 0);
            requirePart(
                    "mocap quaternions",
                    snapshot.mocapQuaternions(row),
                    mocap,
                    3 * snapshot.layout().mocapBodies());
        }
        Arrays.fill(snapshot.values(), Float.NaN);
    }

    private static void requirePart(String name, float[] part, double[] view, int from) {
        for (int i = 0; i < part.length && view.length > 0; i++) {
            Expect.equal("a snapshot's " + name + "[" + i + "]", part[i], (float) view[from + i]);
        }
    }

    private static String playback(CheckContext trial) {
        Run run = trial.open(trial.options().withMaxEpisodeSteps(2));
        run.env.initialize();
        List<Frame> frames = new ArrayList<>();
        try (Viewfinder view = viewOf(run)) {
            // This encoder writes no file.
            Playback playback = Playback.of(view)
                    .steps(FRAMES)
                    .output(Path.of("unwritten.mp4"))
                    .encoder((_, _) -> frames::add);
            var starts = new AtomicInteger();
            Runnable play = () -> playback.play(starts::incrementAndGet, _ -> {
                run.step();
                return run.tick;
            });
            playback.mode(PlayMode.NONE);
            play.run();
            Expect.equal("the number of callbacks in mode none", starts.get() + run.tick, 0);
            playback.mode(PlayMode.RECORD);
            if (!isVisible(run)) {
                Expect.refusal(UnsupportedOperationException.class, "a recording of rows that are not Visible", play);
                throw new Skip("the environment has no looks, and a recording is refused as unsupported");
            }
            play.run();
            Expect.equal(
                    "the number of starts, steps and frames",
                    List.of(starts.get(), run.tick, frames.size()),
                    List.of(1, FRAMES, FRAMES));
            for (Frame frame : frames) {
                Expect.equal("the size of a frame", List.of(frame.width(), frame.height()), List.of(WIDTH, HEIGHT));
            }
            requireRefusals(run, view);
        }
        return "a recording of " + FRAMES + " frames";
    }

    private static void requireRefusals(Run run, Viewfinder view) {
        Expect.refusal(IllegalArgumentException.class, "the mode cinema", () -> PlayMode.parse("cinema"));
        Expect.refusal(
                IllegalArgumentException.class, "the camera key cam_zoom", () -> view.camera(Map.of("cam_zoom", 2)));
        Expect.refusal(IllegalArgumentException.class, "a sphere of radius -1", () -> Overlay.sphere(Point.ORIGIN, -1));
        Runnable oneList =
                () -> view.overlays(() -> List.of(List.<Overlay>of())).frame();
        if (PlayFeature.of(run.env).contains(PlayFeature.DEBUG_OVERLAY)) {
            Expect.refusal(
                    IllegalArgumentException.class, "one list of overlays for " + CheckContext.ROWS + " rows", oneList);
        } else {
            Expect.refusal(UnsupportedOperationException.class, "an overlay on rows that are not Drawable", oneList);
        }
    }
}
