package unruly;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Paintable;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.trainer.Training;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** A user's simulator that misbehaves as the variable {@code FAULT} says: "what call row afterSteps". */
public final class Unruly implements Env, Paintable {
    private final String[] fault =
            System.getenv().getOrDefault("FAULT", "none - 0 0").split(" ", -1);
    private int row;
    private int steps;

    public Unruly() {
        visit("constructor");
    }

    /** Trains as a program of its own, in the folder that is named. */
    public static void main(String[] arguments) {
        Training.of(Unruly.class)
                .runFolder(Path.of(arguments[0]))
                .environments(4)
                .rolloutSteps(8)
                .updates(5)
                .run();
    }

    private void visit(String call) {
        if (!fault[1].equals(call) || row != Integer.parseInt(fault[2]) || steps != Integer.parseInt(fault[3])) return;
        switch (fault[0]) {
            case "exit" -> quit();
            case "exit-in-thread" -> {
                Thread.ofVirtual().start(Unruly::quit);
                new CompletableFuture<>().join();
            }
            case "hang" -> new CompletableFuture<>().join();
            case "pause" -> {
                System.err.println("pausing");
                for (int i = 0; i < 20; i++) LockSupport.parkNanos(100_000_000);
            }
            case "print" -> {
                System.out.println("from Java");
                System.out.close();
                new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8)
                        .println("from descriptor 1");
            }
            default -> throw new IllegalArgumentException(fault[0]);
        }
    }

    private static void quit() {
        System.exit(0);
    }

    @Override
    public EnvSpec spec() {
        return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2)).withTimeLimit(5);
    }

    @Override
    public void reset(Episode episode) {
        row = episode.row();
        visit("reset");
    }

    @Override
    public void step(Action action, Step step) {
        visit("step");
        steps++;
        step.reward(action.discrete());
    }

    @Override
    public void observe(Observation out) {
        out.put(1f);
    }

    @Override
    public Frame paint(int width, int height) {
        return new Frame(width, height);
    }

    @Override
    public void close() {
        visit("close");
    }
}
