package dev.canter.env.play;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.env.scene.Frame;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Runs a caller's loop over an environment, and shows or records it.
 *
 * <pre>{@code
 * Playback.of(view).mode(PlayMode.RECORD).steps(200).output(Path.of("walk.mp4"))
 *         .play(env::reset, state -> env.step(choose(state)));
 * }</pre>
 */
public final class Playback {
    static final String NO_RENDERER = "there is no renderer: add canter-env-backends, or give the Viewfinder one";

    private final Viewfinder view;
    private PlayMode mode = PlayMode.AUTO;
    private OptionalLong steps = OptionalLong.empty();
    private Optional<Path> output = Optional.empty();
    private String title = "Canter";
    private FrameHook hook = (index, frame) -> null;
    private Optional<VideoEncoder> encoder = Optional.empty();
    private Optional<Display> display = Optional.empty();
    private Consumer<String> warnings = System.err::println;

    private Playback(Viewfinder view) {
        this.view = view;
    }

    /** Plays what {@code view} shows. The caller must still close the viewfinder. */
    public static Playback of(Viewfinder view) {
        return new Playback(view);
    }

    public Playback mode(PlayMode mode) {
        this.mode = mode;
        return this;
    }

    /** Sets the number of steps. A recording needs one; a window without one plays until it is closed. */
    public Playback steps(long count) {
        new Problems().atLeast("steps", count, 1).throwIfAny();
        steps = OptionalLong.of(count);
        return this;
    }

    /** Sets the file of a recording. */
    public Playback output(Path file) {
        output = Optional.of(file);
        return this;
    }

    /** Sets the title of the window. */
    public Playback title(String title) {
        this.title = title;
        return this;
    }

    public Playback onFrame(FrameHook hook) {
        this.hook = hook;
        return this;
    }

    /** Uses this encoder instead of the one that is installed as a service. */
    public Playback encoder(VideoEncoder own) {
        encoder = Optional.of(own);
        return this;
    }

    /** Uses this display instead of the one that is installed as a service. */
    public Playback display(Display own) {
        display = Optional.of(own);
        return this;
    }

    /** Sets where warnings go, which is standard error by default. */
    public Playback warnings(Consumer<String> listener) {
        warnings = listener;
        return this;
    }

    /** The mode that will be used, which is never {@link PlayMode#AUTO}. */
    public PlayMode resolvedMode() {
        if (mode != PlayMode.AUTO) return mode;
        return whyNoWindow().isEmpty() ? PlayMode.INTERACTIVE : PlayMode.RECORD;
    }

    /**
     * What {@link #play} would do.
     *
     * @throws BadInputException if a recording lacks its steps or its file, or a window its display
     * @throws UnsupportedOperationException if the environment cannot be shown
     */
    public PlayPlan plan() {
        PlayMode resolved = resolvedMode();
        if (resolved == PlayMode.NONE) return new PlayPlan(resolved, OptionalLong.empty(), Optional.empty(), "none");
        boolean records = resolved == PlayMode.RECORD;
        (records ? PlayFeature.VIDEO_CAPTURE : PlayFeature.INTERACTIVE_RENDERER).require(view.env());
        var problems = new Problems();
        if (records && steps.isEmpty()) problems.add("a recording needs a number of steps");
        if (records && output.isEmpty()) problems.add("a recording needs an output file");
        Optional<String> noWindow = records ? Optional.empty() : whyNoWindow();
        noWindow.ifPresent(why -> problems.add("no window can be opened: " + why + "; use the mode record instead"));
        problems.throwIfAny();
        String renderer = view.rendererName().orElse("none");
        return new PlayPlan(resolved, steps, records ? output : Optional.empty(), renderer);
    }

    /**
     * Calls {@code initialize} once, and then {@code step} with what the last call returned. A recording has a frame
     * after each step. Closing the window ends the loop.
     *
     * @return the video, if one was written
     */
    public <O> Optional<Path> play(Supplier<O> initialize, UnaryOperator<O> step) {
        PlayPlan plan = plan();
        if (plan.mode() == PlayMode.NONE) return Optional.empty();
        if (view.rendererName().isEmpty()) return warnAndSkip(NO_RENDERER);
        if (plan.recordVideo()) return record(plan, initialize, step);
        O first = initialize.get();
        try (PlayWindow window = findDisplay().orElseThrow().open(title, view.width(), view.height())) {
            new WindowLoop(view, window, this::frame).run(first, step, steps.orElse(Long.MAX_VALUE));
        } catch (RenderClosedException e) {
            // The user closed the window, which is the normal way to end.
        }
        return Optional.empty();
    }

    private <O> Optional<Path> record(PlayPlan plan, Supplier<O> initialize, UnaryOperator<O> step) {
        Optional<VideoEncoder> found =
                encoder.or(() -> ServiceLoader.load(VideoEncoder.class).findFirst());
        if (found.isEmpty()) return warnAndSkip("there is no video encoder: add canter-trainer-core, or pass one");
        try (FrameSink sink = found.get().open(plan.outputVideo().orElseThrow(), view.framesPerSecond())) {
            O observation = initialize.get();
            for (long index = 0; index < plan.steps().orElseThrow(); index++) {
                observation = step.apply(observation);
                sink.accept(frame(index));
            }
            sink.finish();
        }
        return plan.outputVideo();
    }

    private Frame frame(long index) {
        Frame frame = view.frame();
        Frame replacement = hook.onFrame(index, frame);
        if (replacement == null) return frame;
        if (replacement.width() == frame.width() && replacement.height() == frame.height()) return replacement;
        throw new BadInputException("the frame hook returned " + replacement.width() + " x " + replacement.height()
                + " pixels, but it must keep the size, " + frame.width() + " x " + frame.height());
    }

    private Optional<Path> warnAndSkip(String reason) {
        warnings.accept("Nothing was played, as " + reason);
        return Optional.empty();
    }

    private Optional<Display> findDisplay() {
        display = display.or(() -> ServiceLoader.load(Display.class).findFirst());
        return display;
    }

    private Optional<String> whyNoWindow() {
        return findDisplay().map(Display::obstacle).orElse(Optional.of("canter-env-backends is not installed"));
    }
}
