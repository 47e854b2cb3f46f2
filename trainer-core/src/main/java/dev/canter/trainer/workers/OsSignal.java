package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/**
 * A signal, through the JDK's only API for them. That is supported, but naming it in source draws a compiler warning
 * that cannot be turned off, so it is reached by reflection.
 */
public record OsSignal(String name, int number) {
    public static final OsSignal INTERRUPT = new OsSignal("INT", 2);
    public static final OsSignal TERMINATE = new OsSignal("TERM", 15);
    public static final OsSignal USER_1 =
            new OsSignal("USR1", System.getProperty("os.name").equals("Linux") ? 10 : 30);

    /** Those that ask a run to save and stop. The JVM keeps SIGUSR2 for itself, and Windows has no SIGUSR1. */
    public static final List<OsSignal> STOPPING = System.getProperty("os.name").startsWith("Windows")
            ? List.of(INTERRUPT, TERMINATE)
            : List.of(INTERRUPT, TERMINATE, USER_1);

    /** Runs {@code action} on a new thread at each such signal, and returns what puts the earlier handler back. */
    public Runnable handle(Runnable action) {
        try {
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            Object earlier = install(MethodHandleProxies.asInterfaceInstance(
                    handlerType(), MethodHandles.dropArguments(run, 0, signalType())));
            return () -> install(earlier);
        } catch (ReflectiveOperationException e) {
            throw unavailable(e);
        }
    }

    private Object install(Object handler) {
        try {
            Object signal = signalType().getConstructor(String.class).newInstance(name);
            return signalType().getMethod("handle", signalType(), handlerType()).invoke(null, signal, handler);
        } catch (ReflectiveOperationException e) {
            throw unavailable(e);
        }
    }

    private BadInputException unavailable(Exception cause) {
        return new BadInputException(
                "this JVM does not let a program handle " + this + "; start it without -Xrs", cause);
    }

    private static Class<?> signalType() throws ClassNotFoundException {
        return Class.forName("sun.misc.Signal");
    }

    private static Class<?> handlerType() throws ClassNotFoundException {
        return Class.forName("sun.misc.SignalHandler");
    }

    @Override
    public String toString() {
        return "SIG" + name;
    }
}
