package dev.canter.env;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A simulator whose loop is a lambda, and which remembers its threads. */
final class ScriptedCallbackEnv extends CallbackEnv {
    static final EnvSpec SPEC =
            EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(4)).withMetrics("served");

    interface Script {
        void play(Episode episode, Agent agent) throws Exception;
    }

    final List<Thread> threads = new CopyOnWriteArrayList<>();
    int releases;
    private final EnvSpec spec;
    private final Script script;

    ScriptedCallbackEnv(EnvSpec spec, Duration patience, Script script) {
        super(patience);
        this.spec = spec;
        this.script = script;
    }

    ScriptedCallbackEnv(EnvSpec spec, Script script) {
        this(spec, Duration.ofMinutes(1), script);
    }

    static VectorEnv vector(Script script) {
        return new ScriptedCallbackEnv(SPEC, script).lifted();
    }

    VectorEnv lifted() {
        return VectorEnv.of(() -> this, new Shard(1, new EnvOptions(1)));
    }

    static void forever(Agent agent) {
        float[] turn = {0};
        for (; ; turn[0]++) agent.act(turn);
    }

    @Override
    public EnvSpec spec() {
        return spec;
    }

    @Override
    protected void play(Episode episode, Agent agent) throws Exception {
        threads.add(Thread.currentThread());
        script.play(episode, agent);
    }

    @Override
    protected void release() {
        releases++;
    }
}
