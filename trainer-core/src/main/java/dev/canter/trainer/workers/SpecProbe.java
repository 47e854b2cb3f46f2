package dev.canter.trainer.workers;

import dev.canter.env.EnvOptions;
import dev.canter.env.space.EnvSpec;

/** Learns an environment's spec from a process of its own, as that may mean building the environment. */
public final class SpecProbe {
    private SpecProbe() {}

    public static EnvSpec ask(WorkerLauncher plan, EnvOptions options) {
        var restarts = new RestartCounter(plan.settings().maxRestarts());
        String who = "the worker that reads the spec, with seed " + options.seed();
        while (true) {
            try (var link = new WorkerConnection(plan.start(Long.BYTES, null), who, plan.settings(), null)) {
                EnvSpec spec = Forms.spec(link.call(plan.describeRequest(), WorkerActivity.START, 0)
                        .part(1));
                link.awaitExit();
                return spec;
            } catch (WorkerLostException lost) {
                restarts.claim(lost);
            }
        }
    }
}
