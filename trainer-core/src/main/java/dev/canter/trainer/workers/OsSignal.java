package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import java.util.List;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** A signal of the operating system. {@code sun.misc.Signal} is the JDK's only API for handling one. */
public record OsSignal(String name, int number) {
    public static final OsSignal INTERRUPT = new OsSignal("INT", 2);
    public static final OsSignal TERMINATE = new OsSignal("TERM", 15);
    public static final OsSignal USER_1 =
            new OsSignal("USR1", System.getProperty("os.name").equals("Linux") ? 10 : 30);

    /** The signals that ask a run to save and stop. The JVM uses SIGUSR2 itself, and Windows has no SIGUSR1. */
    public static final List<OsSignal> STOPPING = System.getProperty("os.name").startsWith("Windows")
            ? List.of(INTERRUPT, TERMINATE)
            : List.of(INTERRUPT, TERMINATE, USER_1);

    /** Runs {@code action} on a new thread whenever the signal arrives. The result restores the earlier handler. */
    public Runnable handle(Runnable action) {
        try {
            var signal = new Signal(name);
            SignalHandler earlier = Signal.handle(signal, _ -> action.run());
            return () -> Signal.handle(signal, earlier);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "this JVM does not let a program handle " + this + "; start it without -Xrs", e);
        }
    }

    @Override
    public String toString() {
        return "SIG" + name;
    }
}
