package dev.canter.policy.kernel.internal;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector size of all kernels: the processor's widest, up to the 512 bits to which matrix rows are padded. */
public final class Simd {
    public static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED.vectorBitSize() > 512
            ? FloatVector.SPECIES_512
            : FloatVector.SPECIES_PREFERRED;

    /** The number of floats in one vector. */
    public static final int LANES = SPECIES.length();

    private Simd() {}
}
