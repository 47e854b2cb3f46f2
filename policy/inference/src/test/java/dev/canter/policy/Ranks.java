package dev.canter.policy;

import java.util.List;
import java.util.concurrent.Exchanger;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** One of two ranks that are threads of this process. */
public record Ranks(int rank, Exchanger<Object> exchanger) implements Collective {
    /** Runs both ranks and returns their results. */
    public static <T> List<T> run(Function<Collective, T> work) throws Exception {
        var exchanger = new Exchanger<>();
        var threads = Executors.newFixedThreadPool(2);
        try {
            Future<T> first = threads.submit(() -> work.apply(new Ranks(0, exchanger)));
            Future<T> second = threads.submit(() -> work.apply(new Ranks(1, exchanger)));
            return List.of(first.get(), second.get());
        } finally {
            threads.shutdownNow();
        }
    }

    @Override
    public int size() {
        return 2;
    }

    @Override
    public void sum(float[] values) {
        float[] other = (float[]) swap(values.clone());
        for (int i = 0; i < values.length; i++) values[i] += other[i];
    }

    @Override
    public void sum(double[] values) {
        double[] other = (double[]) swap(values.clone());
        for (int i = 0; i < values.length; i++) values[i] += other[i];
    }

    private Object swap(Object own) {
        try {
            return exchanger.exchange(own, 60, TimeUnit.SECONDS);
        } catch (InterruptedException | TimeoutException e) {
            throw new IllegalStateException("the other rank did not come", e);
        }
    }
}
