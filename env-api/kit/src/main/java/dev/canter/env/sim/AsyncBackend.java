package dev.canter.env.sim;

import dev.canter.common.internal.ConditionWaiter;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Threads;
import dev.canter.env.Optimization;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Steps a backend on a thread of its own. Every other call first waits for the step that is under way. */
final class AsyncBackend extends ForwardingBackend {
    static final String OPTIMIZATION = "asynchronous_stepping";
    private static final AtomicLong PRODUCERS = new AtomicLong();

    private final SimBackend inner;
    private final String producerId;
    private final Capabilities capabilities;
    private final double[] controls;
    private final ConditionWaiter stepRequested = new ConditionWaiter();
    private final ConditionWaiter stepFinished = new ConditionWaiter();
    private volatile @Nullable Token running;
    private volatile boolean closed;
    private final BooleanSupplier idle = () -> running == null;
    private @Nullable Thread thread;
    private @Nullable Token last;
    private long sequence;

    AsyncBackend(SimBackend inner) {
        super(inner);
        this.inner = inner;
        producerId = inner.type() + "-async-" + PRODUCERS.getAndIncrement();
        capabilities = inner.capabilities().with(Capability.COMPLETION_TOKENS);
        controls = new double[inner.rows() * inner.model().actuators().size()];
    }

    /** One step. The writes to the volatile {@code running} make its fields visible between the two threads. */
    private final class Token implements Completion {
        private final long number = sequence++;
        private final int substeps;
        private @Nullable Throwable failure;
        private boolean reported;

        Token(int substeps) {
            this.substeps = substeps;
        }

        @Override
        public long sequence() {
            return number;
        }

        @Override
        public String producerId() {
            return producerId;
        }

        @Override
        public void waitBeforeRead() {
            if (equals(running)) stepFinished.await(idle);
            reported = true;
            if (failure != null) throw Failures.unchecked(failure);
        }
    }

    /** Waits for the last step, and throws its failure if the caller has not seen that through the token. */
    @Override
    protected SimBackend target() {
        // A substep control runs on the physics thread, and would deadlock here. The inner backend refuses its call.
        if (!Thread.currentThread().equals(thread) && last != null && !last.reported) last.waitBeforeRead();
        return inner;
    }

    @Override
    public String producerId() {
        return producerId;
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public void materialize() {
        inner.materialize();
        thread = Threads.daemon("canter-physics", this::runSteps);
        thread.start();
    }

    @Override
    public Optional<Completion> step(double[] given, int substeps) {
        if (closed) throw new IllegalStateException("the " + type() + " backend is closed");
        if (thread == null) throw new IllegalStateException("call materialize() first");
        if (Thread.currentThread().equals(thread)) {
            throw new IllegalStateException("a substep's control must not call the backend");
        }
        EngineStepper.requireValid(target(), given, substeps);
        System.arraycopy(given, 0, controls, 0, controls.length);
        last = new Token(substeps);
        running = last;
        stepRequested.signal();
        return Optional.of(last);
    }

    private void runSteps() {
        BooleanSupplier needed = () -> running != null || closed;
        while (true) {
            stepRequested.await(needed);
            Token token = running;
            if (token == null) return;
            try {
                inner.step(controls, token.substeps).ifPresent(Completion::waitBeforeRead);
            } catch (Throwable e) {
                token.failure = e;
            }
            running = null;
            stepFinished.signal();
        }
    }

    @Override
    public Map<String, Object> diagnostics() {
        Map<String, Object> diagnostics = new LinkedHashMap<>(super.diagnostics());
        diagnostics.put(OPTIMIZATION, Optimization.ENABLED);
        return diagnostics;
    }

    @Override
    public void close() {
        closed = true;
        stepRequested.signal();
        if (thread != null) Threads.joinAll(List.of(thread));
        inner.close();
    }
}
