package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import dev.canter.env.EnvException;
import dev.canter.env.EnvFactory;
import dev.canter.env.MirrorSource;
import dev.canter.env.Shard;
import dev.canter.env.TrainingState;
import dev.canter.env.VectorEnv;
import dev.canter.env.guard.NanGuard;
import dev.canter.env.guard.NanGuardConfig;
import dev.canter.env.guard.Origin;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.SecretSettings;
import dev.canter.env.space.EnvSpec;
import dev.canter.trainer.folder.FolderLock;
import dev.canter.trainer.workers.Message.Kind;
import dev.canter.transport.Channel;
import dev.canter.transport.Parent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The worker's side: answers one request after another, all on the thread that built the simulator. */
public final class ShardServer {
    static final long FULL_RING_PAUSE_NANOS = 50_000;

    private final Channel channel;
    private final Function<String, EnvFactory<?>> catalog;
    private @Nullable VectorEnv env;
    private @Nullable MirrorSource source;
    private boolean finished;

    private ShardServer(Channel channel, Function<String, EnvFactory<?>> catalog) {
        this.channel = channel;
        this.catalog = catalog;
    }

    /** Returns when the trainer has closed the shard. */
    public static void serve(String lastArgument, Function<String, EnvFactory<?>> catalog) throws IOException {
        // A terminal or a scheduler signals the whole group, and the trainer needs its workers to save.
        OsSignal.STOPPING.forEach(signal -> signal.handle(() -> {}));
        var server = new ShardServer(Parent.connect(lastArgument), catalog);
        while (!server.finished) server.send(server.answer(server.receive()));
    }

    private byte[] receive() {
        while (true) {
            int seen = channel.news();
            byte[] request = channel.poll();
            if (request != null) return request;
            channel.awaitNews(seen);
        }
    }

    private void send(byte[] reply) {
        while (!channel.offer(reply)) LockSupport.parkNanos(FULL_RING_PAUSE_NANOS);
    }

    private byte[] answer(byte[] request) {
        try {
            if (request.length > 0) return Message.encode(Kind.DONE, perform(Message.decode(request)));
            source().step();
            byte[] notes = source().publish();
            return notes.length == 0 ? Message.STEP : Message.encode(Kind.DONE, notes);
        } catch (BadInputException e) {
            return Message.encode(Kind.REFUSED, e.problems());
        } catch (EnvException e) {
            return failure(EnvFailure.of(e));
        } catch (Throwable e) {
            long step = env == null ? 0 : env.stepCounter();
            return failure(
                    new EnvFailure(e.toString(), EnvException.NO_ROW, step, env == null ? "start" : "worker", e));
        }
    }

    private static byte[] failure(EnvFailure problem) {
        if (problem.cause() != null) problem.cause().printStackTrace(); // for the log, in case a restart follows
        return Message.encode(Kind.FAILED, Forms.of(problem));
    }

    private Object perform(Message request) throws IOException {
        return switch (request.kind()) {
            case DESCRIBE -> {
                finished = true;
                yield Forms.of(describe(catalog.apply(request.text(1)), request.map(2)));
            }
            case BUILD -> {
                build(catalog.apply(request.text(1)), request);
                yield publish();
            }
            case RESET -> {
                env().resetToEpisode(request.integer(1), request.count(2));
                yield publish();
            }
            case IMPORT -> {
                env().importState(Forms.state(request.part(1)));
                yield publish();
            }
            case EXPORT -> Forms.of(env().exportState());
            case DIAGNOSE -> env().diagnostics();
            case CLOSE -> {
                finished = true;
                if (env != null) env.close();
                yield List.of();
            }
            case DONE, REFUSED, FAILED -> throw new IllegalArgumentException(request.kind() + " is no request");
        };
    }

    private static <P extends Record> EnvSpec describe(EnvFactory<P> factory, Map<String, Object> parameters) {
        return factory.spec(Binder.bind(factory.parameterType(), WorkerLauncher.PREFIX, parameters));
    }

    private <P extends Record> void build(EnvFactory<P> factory, Message request) {
        Shard shard = Forms.shard(request.part(3));
        P parameters = Binder.bind(factory.parameterType(), WorkerLauncher.PREFIX, request.map(2));
        List<String> secretKeys = request.list(7, String.class);
        SecretSettings.of(WorkerLauncher.PREFIX, parameters, secretKeys).register(request.map(2));
        env = factory.create(parameters, shard);
        ShardCheck.require(env, factory.name(), Forms.spec(request.part(4)), shard.rows());
        if (!request.map(6).isEmpty()) {
            NanGuardConfig dumps = Binder.bind(NanGuardConfig.class, "", request.map(6));
            // By default the dumps' folder lies in the run's. The guard lasts as long as this process.
            Path run = Path.of(dumps.outputDir()).getParent();
            if (run != null && Files.isReadable(run) && Files.isDirectory(run)) FolderLock.guard(run);
            NanGuard.attach(env, dumps, Origin.of(request.text(1), parameters, secretKeys));
        }
        source = new MirrorSource(env, channel.data().asByteBuffer());
        long stepCounter = request.count(5);
        if (stepCounter == 0) {
            env.initialize();
        } else {
            env.importState(new TrainingState(stepCounter, List.of()));
        }
    }

    private byte[] publish() throws IOException {
        source().publish();
        return source().notes();
    }

    private VectorEnv env() {
        return Objects.requireNonNull(env, "the shard was not built");
    }

    private MirrorSource source() {
        return Objects.requireNonNull(source, "the shard was not built");
    }
}
