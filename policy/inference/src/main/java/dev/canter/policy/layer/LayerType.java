package dev.canter.policy.layer;

import dev.canter.common.Named;

/** Registers a {@link LayerSpec} record of your own as a service, under the name that checkpoints store. */
public interface LayerType extends Named {
    Class<? extends LayerSpec> specType();
}
