package dev.canter.trainer.run;

import dev.canter.common.internal.Failures;
import java.util.ArrayList;
import java.util.List;

/** Resources that are closed together, the last one first. */
public final class CloseStack implements AutoCloseable {
    private final List<AutoCloseable> resources = new ArrayList<>();

    public <T extends AutoCloseable> T push(T resource) {
        resources.add(resource);
        return resource;
    }

    @Override
    public void close() {
        Failures.closeAll(resources);
    }
}
