package dev.canter.env.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Frame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PlaybackTest {
    private static final Path FILE = Path.of("unwritten.mp4");

    private final VectorEnv env = BallEnv.rows(2);
    private final List<Frame> frames = new ArrayList<>();
    private final List<String> calls = new ArrayList<>();

    /** Its top left pixel tells where the first ball is. */
    private final Viewfinder view = Viewfinder.of(env).size(4, 2).renderer((scene, width, height) -> {
        var frame = new Frame(width, height);
        frame.setPixel(0, 0, (int) scene.solids().get(0).pose().x());
        return frame;
    });

    @Test
    void modesAreReadLeniently() {
        assertThat(PlayMode.parse(" Record\n")).isEqualTo(PlayMode.RECORD);
        assertThat(PlayMode.parse(null)).isEqualTo(PlayMode.AUTO);
        assertThatThrownBy(() -> PlayMode.parse("film")).hasMessageContaining("auto, interactive, record, none");
    }

    @Test
    void noneCallsNeitherCallback() {
        assertThat(play(Playback.of(view).mode(PlayMode.NONE))).isEmpty();
        assertThat(calls).isEmpty();
    }

    @Test
    void aRecordingHasAFrameAfterEachStepAndNoneBefore() {
        assertThat(play(recording(3))).contains(FILE);
        assertThat(frames).extracting(frame -> frame.pixel(0, 0)).containsExactly(1, 2, 3);
        assertThat(calls).containsExactly("open at 125", "initialize", "step", "step", "step", "finish", "close");
    }

    @Test
    void aRecordingNeedsStepsAndAFile() {
        assertThatThrownBy(Playback.of(view).mode(PlayMode.RECORD)::plan)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("number of steps", "output file");
    }

    @Test
    void aHookReplacesFramesButMayNotResizeThem() {
        play(recording(2).onFrame((index, frame) -> index == 0 ? new Frame(4, 2) : null));
        assertThat(frames).extracting(frame -> frame.pixel(0, 0)).containsExactly(0, 2);

        calls.clear();
        assertThatThrownBy(() -> play(recording(2).onFrame((index, frame) -> new Frame(2, 4))))
                .hasMessageContaining("must keep the size");
        assertThat(calls).endsWith("close").doesNotContain("finish");
    }

    @Test
    void withoutARendererItWarnsAndWritesNothing() {
        var warnings = new ArrayList<String>();
        Playback playback =
                Playback.of(Viewfinder.of(env)).steps(1).output(FILE).warnings(warnings::add);
        assertThat(play(playback)).isEmpty();
        assertThat(warnings).singleElement().asString().contains("no renderer");
    }

    @Test
    void autoTakesAWindowIfThereIsADisplay() {
        assertThat(recording(5).plan()).returns(PlayMode.RECORD, PlayPlan::mode).returns(true, PlayPlan::headless);
        assertThat(recording(5).display(closingAfter(1, false)).plan())
                .returns(PlayMode.INTERACTIVE, PlayPlan::mode)
                .returns(Optional.empty(), PlayPlan::outputVideo);
        assertThatThrownBy(recording(5).mode(PlayMode.INTERACTIVE)::plan).hasMessageContaining("no window");
    }

    @Test
    void closingTheWindowEndsTheLoop() {
        assertThat(play(Playback.of(view).display(closingAfter(3, false)))).isEmpty();
        assertThat(frames).hasSize(3);
        assertThat(calls).startsWith("initialize", "step").endsWith("close");
    }

    @Test
    void aPausedWindowIsDrawnAndSteeredButNotStepped() {
        double azimuth = view.camera().camAzimuth();
        play(Playback.of(view).display(closingAfter(2, true)));
        assertThat(calls).containsExactly("initialize", "close");
        assertThat(view.camera().camAzimuth()).isEqualTo(azimuth + 3);
    }

    @Test
    void anEnvironmentThatCannotBeDrawnIsRefused() {
        VectorEnv plain = VectorEnv.of(InvisibleEnv::new, new Shard(1, new EnvOptions(1)));
        assertThat(PlayFeature.of(plain)).isEmpty();
        assertThatThrownBy(Playback.of(Viewfinder.of(plain)).steps(1).output(FILE)::plan)
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContainingAll("InvisibleEnv", "implement Drawable");
    }

    private Optional<Path> play(Playback playback) {
        return playback.play(
                () -> {
                    calls.add("initialize");
                    return env.reset();
                },
                previous -> {
                    calls.add("step");
                    return BallEnv.roll(env);
                });
    }

    private Playback recording(int steps) {
        return Playback.of(view).steps(steps).output(FILE).encoder((file, rate) -> {
            calls.add("open at " + rate);
            return new FrameSink() {
                @Override
                public void accept(Frame frame) {
                    frames.add(frame);
                }

                @Override
                public void finish() {
                    calls.add("finish");
                }

                @Override
                public void close() {
                    calls.add("close");
                }
            };
        });
    }

    private Display closingAfter(int count, boolean paused) {
        return new Display() {
            @Override
            public Optional<String> obstacle() {
                return Optional.empty();
            }

            @Override
            public PlayWindow open(String title, int width, int height) {
                return new ClosingWindow(count, paused, width, height);
            }
        };
    }

    private final class ClosingWindow implements PlayWindow {
        private final int count;
        private final boolean paused;
        private final int width;
        private final int height;

        ClosingWindow(int count, boolean paused, int width, int height) {
            this.count = count;
            this.paused = paused;
            this.width = width;
            this.height = height;
        }

        @Override
        public void show(Frame frame) {
            if (frames.size() == count) throw new RenderClosedException();
            frames.add(frame);
        }

        @Override
        public Camera steer(Camera camera) {
            return camera.orbit(camera.camDistance(), camera.camElevation(), camera.camAzimuth() + 1);
        }

        @Override
        public boolean isPaused() {
            return paused;
        }

        @Override
        public int width() {
            return width;
        }

        @Override
        public int height() {
            return height;
        }

        @Override
        public void close() {
            calls.add("close");
        }
    }
}
