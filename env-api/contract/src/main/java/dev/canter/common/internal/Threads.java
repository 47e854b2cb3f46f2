package dev.canter.common.internal;

import java.util.List;

/** Creates threads and waits for them to end. */
public final class Threads {
    private Threads() {}

    /** A daemon thread that has not been started. */
    public static Thread daemon(String name, Runnable body) {
        var thread = new Thread(body, name);
        thread.setDaemon(true);
        return thread;
    }

    /**
     * Waits for all threads to end, even if interrupted; the interrupt stays set for the caller. A run is often closed
     * because its thread was interrupted, and must still leave no thread behind.
     */
    public static void joinAll(List<Thread> threads) {
        boolean interrupted = false;
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
    }
}
