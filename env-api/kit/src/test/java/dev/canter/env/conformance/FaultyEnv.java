package dev.canter.env.conformance;

import dev.canter.common.internal.Threads;
import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Saveable;
import dev.canter.env.Step;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Paintable;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.random.RandomGenerator;

/** A walk to a goal, with an image, ids and a mask, and with one of the mistakes that people make. */
final class FaultyEnv implements Env, Saveable, Paintable {
    enum Mistake {
        NONE,
        RESET_THROWS,
        NAN_AT_START,
        STEP_THROWS,
        NAN_LATER,
        WRONG_WIDTH_LATER,
        NO_LEGAL_OPTION,
        UNSEEDED,
        STATIC_GENERATOR,
        STATIC_POSITION,
        THREAD_LOCAL,
        OWN_TIME_LIMIT,
        STUCK_ENDING,
        LEFTOVER_ACTION,
        OWN_GENERATOR,
        EPISODE_BY_ROW,
        CANNOT_RECOVER,
        SAVE_MISSES_A_FIELD,
        SAVE_ROUNDS,
        SAVE_DRAWS,
        LOAD_READS_TOO_MUCH,
        PAINT_DRAWS,
        NO_FRAME_RATE,
        LEAVES_A_THREAD,
        LEAVES_A_FILE,
        CLOSE_THROWS
    }

    private static final int LIMIT = 30;
    private static final Random EVERYONES = new Random(1);
    private static final double[] EVERYONES_POSITION = {0};

    /** What the mistakes leave, for the test to clear away. */
    static final Queue<AutoCloseable> LEAKED = new ConcurrentLinkedQueue<>();

    private final Mistake mistake;
    private final double[] position;
    private final ThreadLocal<Double> wind = ThreadLocal.withInitial(() -> 0.0);
    private RandomGenerator random = new Random(42);
    private int lastAction;
    private int steps;
    private boolean arrived;
    private boolean midStep;

    FaultyEnv(Mistake mistake) {
        this.mistake = mistake;
        position = mistake == Mistake.STATIC_POSITION ? EVERYONES_POSITION : new double[1];
    }

    @Override
    public EnvSpec spec() {
        var groups =
                ObservationSpace.of(Group.floats("place", 2), Group.bytes("view", 2, 2, 3), Group.ids("last", 1, 3));
        return EnvSpec.of(groups, ActionSpace.discrete(3).and(ActionSpace.continuous(1, -0.1f, 0.1f)))
                .withTimeLimit(LIMIT)
                .withMetrics("place")
                .withActionMask();
    }

    @Override
    public void reset(Episode episode) {
        if (mistake == Mistake.RESET_THROWS) throw new IllegalStateException("no map");
        if (mistake == Mistake.CANNOT_RECOVER && midStep) throw new IllegalStateException("a step is under way");
        if (mistake != Mistake.OWN_GENERATOR) random = episode.random();
        position[0] = switch (mistake) {
            case NAN_AT_START -> Double.NaN;
            case UNSEEDED -> Math.random();
            case STATIC_GENERATOR -> EVERYONES.nextDouble();
            case EPISODE_BY_ROW -> random.nextDouble() + episode.row() / 8.0;
            default -> random.nextDouble();
        };
        episode.info("start", position[0]);
        if (mistake == Mistake.THREAD_LOCAL) wind.set(0.01);
        if (mistake != Mistake.LEFTOVER_ACTION) lastAction = 0;
        if (mistake != Mistake.STUCK_ENDING) arrived = false;
        steps = 0;
    }

    @Override
    public void step(Action action, Step step) {
        if (action.discrete() == forbidden()) throw new IllegalArgumentException("that option is masked");
        if (mistake == Mistake.STEP_THROWS && steps == 3) throw new ArithmeticException("division by a flat tyre");
        midStep = true;
        lastAction = action.discrete();
        position[0] += lastAction - 0.75 + action.continuous() + wind.get() + random.nextDouble(0.01);
        steps++;
        arrived |= position[0] > 3 && mistake != Mistake.OWN_TIME_LIMIT;
        step.reward(mistake == Mistake.NAN_LATER && steps == 3 ? Double.NaN : -Math.abs(position[0] - 3));
        step.metric("place", position[0]);
        if (arrived) step.terminate();
        if (mistake == Mistake.OWN_TIME_LIMIT && steps == LIMIT) step.truncate();
    }

    private int forbidden() {
        return steps % 3;
    }

    @Override
    public void observe(Observation out) {
        midStep = false;
        float[] place = {(float) position[0], steps};
        out.put("place", Arrays.copyOf(place, mistake == Mistake.WRONG_WIDTH_LATER && steps == 3 ? 3 : 2));
        byte[] view = new byte[12];
        view[steps % 12] = (byte) 200;
        out.put("view", view);
        out.put("last", new int[] {lastAction});
        boolean any = mistake != Mistake.NO_LEGAL_OPTION || steps != 2;
        out.mask(any && forbidden() != 0, any && forbidden() != 1, any && forbidden() != 2);
    }

    @Override
    public Frame paint(int width, int height) {
        var frame = new Frame(width, height);
        frame.setPixel(0, 0, mistake == Mistake.PAINT_DRAWS ? random.nextInt() : steps);
        return frame;
    }

    @Override
    public double stepSeconds() {
        return mistake == Mistake.NO_FRAME_RATE ? 0 : 0.1;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeDouble(mistake == Mistake.SAVE_ROUNDS ? (float) position[0] : position[0]);
        out.writeInt(mistake == Mistake.SAVE_DRAWS ? random.nextInt(3) : lastAction);
        out.writeInt(steps % 3);
        if (mistake != Mistake.SAVE_MISSES_A_FIELD) out.writeInt(steps);
        out.writeBoolean(arrived);
    }

    @Override
    public void load(DataInput in) throws IOException {
        position[0] = in.readDouble();
        lastAction = in.readInt();
        steps = in.readInt();
        if (mistake != Mistake.SAVE_MISSES_A_FIELD) steps = in.readInt();
        arrived = in.readBoolean();
        if (mistake == Mistake.LOAD_READS_TOO_MUCH) in.readInt();
    }

    @Override
    public void close() {
        switch (mistake) {
            case CLOSE_THROWS -> throw new IllegalStateException("the door is stuck");
            case LEAVES_A_THREAD -> {
                var end = new CompletableFuture<Boolean>();
                Threads.daemon("leaked-heartbeat", end::join).start();
                LEAKED.add(() -> end.complete(true));
            }
            case LEAVES_A_FILE -> leaveAFile();
            default -> {}
        }
    }

    private static void leaveAFile() {
        try {
            Path file = Files.createTempFile("errand", ".map");
            LEAKED.add(() -> Files.delete(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
