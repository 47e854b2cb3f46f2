package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.CallTracker.Call;
import dev.canter.env.EnvFactory;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.SecretSettings;
import dev.canter.env.space.EnvSpec;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.EnvConfig;
import dev.canter.trainer.workers.WorkerMessages.MessageType;
import dev.canter.transport.AgronaAccess;
import dev.canter.transport.ChildProcess;
import dev.canter.transport.SharedChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts the worker processes of a run, and sends each its first request. */
public final class WorkerLauncher {
    /** The prefix of the keys of an environment's own settings. */
    static final String PREFIX = "env";

    private final EnvConfig settings;
    private final WorkerResources resources;
    private final JavaCommand command;
    private final WorkerMessages.Environment environment;
    private final List<String> secretKeys;

    /** The workers will see the classes that the calling thread sees. Refuses settings that they cannot run with. */
    WorkerLauncher(Config config, EnvFactory<?> factory, WorkerResources resources) {
        this.resources = resources;
        settings = config.env();
        secretKeys = config.run().secretKeys();
        environment = new WorkerMessages.Environment(
                EnvCatalog.portableId(factory), Binder.values(PREFIX, config.envParameters()));
        AgronaAccess.missingOption().ifPresent(option -> {
            throw new BadInputException("env.isolation = process needs a JVM option; start Java with " + option);
        });
        SecretSettings.requireGiven(Map.of("env.worker_java_options", settings.workerJavaOptions()));
        command = new JavaCommand(resources, settings.workerJavaOptions());
    }

    public WorkerResources resources() {
        return resources;
    }

    int maxRestarts() {
        return settings.maxRestarts();
    }

    /** Asks a short-lived worker for the spec, since finding that may build the environment. */
    EnvSpec readSpec(long seed) {
        var restarts = new RestartCounter(maxRestarts(), Optional::empty);
        String name = "the worker that reads the spec, with seed " + seed;
        while (true) {
            try (var worker = new WorkerConnection(startProcess(Long.BYTES, null, _ -> {}), name, settings, null)) {
                worker.send(WorkerMessages.ofJson(MessageType.READ_SPEC, environment), Call.START, 0);
                EnvSpec spec = WorkerMessages.body(worker.awaitReply(false), EnvSpec.class);
                worker.awaitExit();
                return spec;
            } catch (WorkerLostException lost) {
                restarts.countOrThrow(lost);
            }
        }
    }

    /** Starts a worker and asks it to build its shard. The caller awaits the reply. */
    WorkerConnection startShard(WorkerAssignment assignment, long stepCounter) {
        Path logs = assignment.logs();
        Consumer<byte[]> log =
                logs == null ? _ -> {} : new WorkerLog(logs.resolve("worker-" + assignment.number() + ".log"));
        long dataBytes = Mirror.bytesFor(assignment.spec(), assignment.shard().rows());
        var worker = new WorkerConnection(startProcess(dataBytes, logs, log), assignment.toString(), settings, logs);
        var build = new WorkerMessages.Build(
                environment, assignment.shard(), assignment.spec(), stepCounter, assignment.guard(), secretKeys);
        worker.send(WorkerMessages.ofJson(MessageType.BUILD, build), Call.START, stepCounter);
        return worker;
    }

    private ChildProcess startProcess(long dataBytes, @Nullable Path logs, Consumer<byte[]> log) {
        try {
            return ChildProcess.start(command.builder(logs), resources.sharedFolder(), dataBytes, log);
        } catch (IOException e) {
            long needed = SharedChannel.bytesFor(dataBytes);
            if (needed > resources.sharedFolder().toFile().getUsableSpace()) {
                throw new BadInputException(resources.describeShortage(resources.processes() * needed), e);
            }
            throw new UncheckedIOException("cannot start a worker process: " + e.getMessage(), e);
        }
    }
}
