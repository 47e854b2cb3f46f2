package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import dev.canter.env.EnvException;
import dev.canter.env.EnvFactory;
import dev.canter.env.Shard;
import dev.canter.env.TrainingState;
import dev.canter.env.VectorEnv;
import dev.canter.env.guard.NanGuardConfig;
import dev.canter.env.guard.Origin;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.SecretSettings;
import dev.canter.env.space.EnvSpec;
import dev.canter.trainer.folder.FolderLock;
import dev.canter.trainer.watch.ExitHook;
import dev.canter.trainer.workers.WorkerMessages.MessageType;
import dev.canter.transport.ChildProcess;
import dev.canter.transport.SharedChannel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The main class of a worker process. It answers the trainer's {@linkplain WorkerMessages requests} one after another,
 * all on the thread that built the simulator.
 */
final class ShardServer {
    /** How long either side waits before it offers the rest of a message that did not fit into the ring. */
    static final long FULL_RING_PAUSE_NANOS = 50_000;

    private final SharedChannel channel;
    private final EnvCatalog catalog = new EnvCatalog(null);
    private @Nullable VectorEnv env;
    private @Nullable MirrorSource mirrorSource;
    private boolean finished;

    private ShardServer(SharedChannel channel) {
        this.channel = channel;
    }

    public static void main(String[] arguments) throws IOException {
        // A terminal or a scheduler signals all processes of the job. Workers ignore that, so the trainer can save.
        OsSignal.STOPPING.forEach(signal -> signal.handle(() -> {}));
        // When a worker dies, the trainer quotes its last output, which then shows who called System.exit.
        try (var _ = ExitHook.install(exit -> System.err.println(exit.describe()))) {
            new ShardServer(ChildProcess.connectToParent(arguments[0])).serve();
        }
        System.exit(0); // a simulator may have left threads running
    }

    private void serve() {
        while (!finished) {
            byte[] reply = answer(channel.take());
            while (!channel.offer(reply)) LockSupport.parkNanos(FULL_RING_PAUSE_NANOS);
        }
    }

    private byte[] answer(byte[] request) {
        try {
            return request.length == 0 ? step() : perform(request);
        } catch (BadInputException e) {
            return WorkerMessages.ofJson(MessageType.BAD_INPUT, new WorkerMessages.Problems(e.problems()));
        } catch (EnvException e) {
            if (e.getCause() != null) e.getCause().printStackTrace(); // a restart would otherwise leave no trace of it
            return WorkerMessages.ofJson(MessageType.FAILED, EnvFailure.of(e));
        } catch (Throwable e) {
            e.printStackTrace();
            long step = env == null ? 0 : env.stepCounter();
            return WorkerMessages.ofJson(
                    MessageType.FAILED, EnvFailure.ofShard(e.toString(), step, env == null ? "start" : "worker", e));
        }
    }

    private byte[] step() throws IOException {
        mirrorSource().step();
        byte[] notes = mirrorSource().publish();
        return notes.length == 0 ? WorkerMessages.EMPTY : WorkerMessages.ofBytes(MessageType.DONE, notes);
    }

    private byte[] perform(byte[] request) throws IOException {
        return switch (WorkerMessages.type(request)) {
            case READ_SPEC -> {
                finished = true;
                var environment = WorkerMessages.body(request, WorkerMessages.Environment.class);
                yield WorkerMessages.ofJson(MessageType.DONE, readSpec(catalog.find(environment.id()), environment));
            }
            case BUILD -> {
                var build = WorkerMessages.body(request, WorkerMessages.Build.class);
                build(catalog.find(build.environment().id()), build);
                yield publishState();
            }
            case RESET -> {
                var reset = WorkerMessages.body(request, WorkerMessages.Reset.class);
                env().resetToEpisode(reset.row(), reset.episode());
                yield publishState();
            }
            case IMPORT_STATE -> {
                env().importState(WorkerMessages.body(request, TrainingState.class));
                yield publishState();
            }
            case EXPORT_STATE -> WorkerMessages.ofJson(MessageType.DONE, env().exportState());
            case DIAGNOSTICS ->
                WorkerMessages.ofJson(MessageType.DONE, new WorkerMessages.Diagnostics(env().diagnostics()));
            case CLOSE -> {
                finished = true;
                if (env != null) env.close();
                yield WorkerMessages.EMPTY;
            }
            case DONE, BAD_INPUT, FAILED -> throw new IllegalArgumentException("a reply was sent as a request");
        };
    }

    private static <P extends Record> EnvSpec readSpec(EnvFactory<P> factory, WorkerMessages.Environment environment) {
        return factory.spec(Binder.bind(factory.parameterType(), WorkerLauncher.PREFIX, environment.parameters()));
    }

    private <P extends Record> void build(EnvFactory<P> factory, WorkerMessages.Build request) {
        Map<String, Object> values = request.environment().parameters();
        P parameters = Binder.bind(factory.parameterType(), WorkerLauncher.PREFIX, values);
        SecretSettings.of(WorkerLauncher.PREFIX, parameters, request.secretKeys())
                .register(values);
        NanGuardConfig guard = request.guard();
        // By default, dumps go to a subfolder of the run folder. They must not be written once that has been moved.
        Path run = guard.enabled() ? Path.of(guard.outputDir()).getParent() : null;
        if (run != null && Files.isReadable(run) && Files.isDirectory(run)) FolderLock.guard(run);

        Shard shard = request.shard();
        Origin origin = Origin.of(request.environment().id(), parameters, request.secretKeys());
        var source = new EnvSource<>(
                factory, parameters, shard.options(), shard.firstRow(), Optional.empty(), guard, origin);
        env = source.create(0, shard.rows());
        source.requireMatches(env, request.spec(), shard.rows());
        mirrorSource = new MirrorSource(env, channel.data().asByteBuffer());
        if (request.stepCounter() == 0) {
            env.initialize();
        } else {
            env.importState(new TrainingState(request.stepCounter(), List.of()));
        }
    }

    /** Writes the shard's state to the shared memory, and returns a reply with the notes of all rows. */
    private byte[] publishState() throws IOException {
        mirrorSource().publish();
        return WorkerMessages.ofBytes(MessageType.DONE, mirrorSource().notes());
    }

    private VectorEnv env() {
        return Objects.requireNonNull(env, "the shard was not built");
    }

    private MirrorSource mirrorSource() {
        return Objects.requireNonNull(mirrorSource, "the shard was not built");
    }
}
