package dev.canter.env;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.CallTracker;
import dev.canter.env.space.EnvSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds and closes the single environments of a shard, so that none is left open after a failure. */
final class Instances {
    private Instances() {}

    static VectorEnv lift(Supplier<? extends Env> supplier, Shard shard) {
        List<Env> built = new ArrayList<>();
        try {
            return new LiftedEnv(buildInto(built, supplier, shard), shard, built);
        } catch (RuntimeException | Error e) {
            EnvException alsoFailed = closeAll(built, shard, 0);
            if (alsoFailed != null) e.addSuppressed(alsoFailed);
            throw e;
        }
    }

    private static EnvSpec buildInto(List<Env> built, Supplier<? extends Env> supplier, Shard shard) {
        Set<Env> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
        EnvSpec common = null;
        for (int row = shard.firstRow(); built.size() < shard.rows(); row++) {
            CallTracker.current().moveTo(row);
            Env env = ask(supplier, row, "constructor");
            if (!distinct.add(env)) {
                throw new BadInputException(
                        "the supplier returned the same " + env.getClass().getName()
                                + " twice, but every row needs its own; pass a constructor, such as MyEnv::new");
            }
            built.add(env);
            EnvSpec spec = ask(env::spec, row, "spec()");
            if (common != null && !spec.equals(common)) {
                throw new BadInputException("all environments must have one spec, but environment " + shard.firstRow()
                        + " has " + common + " and environment " + row + " has " + spec);
            }
            common = spec;
        }
        return Objects.requireNonNull(common);
    }

    /** Bad input passes as it is: it is about the user's settings, not about this row. */
    private static <T> T ask(Supplier<? extends T> source, int row, String call) {
        try {
            return Objects.requireNonNull(source.get(), "null was returned");
        } catch (BadInputException e) {
            throw e;
        } catch (Throwable e) {
            throw EnvException.wrap(e, row, 0, call);
        }
    }

    /** Closes every one, and returns the first failure with later ones suppressed in it. */
    static @Nullable EnvException closeAll(List<Env> envs, Shard shard, long step) {
        EnvException first = null;
        for (int row = 0; row < envs.size(); row++) {
            CallTracker.current().moveTo(shard.firstRow() + row);
            try {
                envs.get(row).close();
            } catch (Throwable e) {
                if (first == null) {
                    first = EnvException.wrap(e, shard.firstRow() + row, step, "close()");
                } else if (!e.equals(first)) {
                    first.addSuppressed(e);
                }
            }
        }
        return first;
    }
}
