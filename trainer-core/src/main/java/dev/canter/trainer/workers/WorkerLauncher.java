package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.SecretSettings;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.EnvConfig;
import dev.canter.transport.AgronaAccess;
import dev.canter.transport.Channel;
import dev.canter.transport.Child;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that is needed to start the worker processes of a run. */
public final class WorkerLauncher {
    static final String PREFIX = "env";

    private final EnvConfig settings;
    private final WorkerResources budget;
    private final JavaCommand command;
    private final String id;
    private final Map<String, Object> parameters;
    private final List<String> secretKeys;

    private WorkerLauncher(Config config, WorkerResources budget, Class<?> main, String id) {
        this.id = id;
        settings = config.env();
        this.budget = budget;
        command = new JavaCommand(main, budget, settings.workerJavaOptions());
        parameters = Binder.values(PREFIX, config.envParameters());
        secretKeys = config.run().secretKeys();
    }

    /**
     * Plans workers that see the classes that the calling thread does.
     *
     * @param main a class that calls {@link ShardServer#serve}
     * @param id what finds the environment's factory there
     */
    public static WorkerLauncher of(Config config, WorkerResources budget, Class<?> main, String id) {
        AgronaAccess.missingOption().ifPresent(option -> {
            throw new BadInputException("env.isolation = process needs a JVM option; start Java with " + option);
        });
        SecretSettings.requireGiven(
                Map.of("env.worker_java_options", config.env().workerJavaOptions()));
        return new WorkerLauncher(config, budget, main, id);
    }

    public EnvConfig settings() {
        return settings;
    }

    public WorkerResources budget() {
        return budget;
    }

    byte[] describeRequest() {
        return Message.encode(Message.Kind.DESCRIBE, id, parameters);
    }

    /** A worker that begins at a later step than 0 plays episodes that no earlier one has. */
    byte[] buildRequest(WorkerAssignment post, long stepCounter) {
        return Message.encode(
                Message.Kind.BUILD,
                id,
                parameters,
                Forms.of(post.shard()),
                Forms.of(post.spec()),
                stepCounter,
                post.guard().enabled() ? Binder.values("", post.guard()) : Map.of(),
                secretKeys);
    }

    Child start(long dataBytes, @Nullable Path log) {
        Path logs = log == null ? null : log.getParent();
        WorkerLog output = log == null ? null : new WorkerLog(log);
        try {
            return Child.start(command.builder(logs), budget.sharedFolder(), dataBytes, output);
        } catch (IOException e) {
            long needed = Channel.bytesFor(dataBytes);
            if (needed > budget.sharedFolder().toFile().getUsableSpace()) {
                throw new BadInputException(budget.shortage(budget.processes() * needed), e);
            }
            throw new UncheckedIOException("cannot start a worker process: " + e.getMessage(), e);
        }
    }
}
