package dev.canter.policy.layer;

import dev.canter.common.BadInputException;
import dev.canter.common.RandomStream;
import dev.canter.env.space.Observations;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.kernel.Matrix;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All weights of a network in one array, so that the optimiser and a sum across ranks each make one pass. */
public final class Parameters {
    private final Map<String, Parameter> byName = new LinkedHashMap<>();
    private final List<Parameter> all;
    private final float[] values;

    public Parameters(List<ParameterSpec> specs) {
        long floats = specs.stream().mapToLong(ParameterSpec::floats).sum();
        if (Matrix.LEAD + floats > Observations.MAX_VALUES) {
            throw new BadInputException("the network has " + floats + " weights, but an array holds "
                    + Observations.MAX_VALUES + "; use narrower layers in policy.hidden");
        }
        values = new float[Matrix.LEAD + (int) floats];
        int offset = Matrix.LEAD;
        for (ParameterSpec spec : specs) {
            if (byName.put(spec.name(), new Parameter(spec, byName.size(), values, offset)) != null) {
                throw new BadInputException(
                        "the network has two parameters named " + spec.name() + "; give each layer its own name");
            }
            offset += (int) spec.floats();
        }
        all = List.copyOf(byName.values());
    }

    public Parameter get(String name) {
        Parameter parameter = byName.get(name);
        if (parameter == null) throw new IllegalArgumentException("no layer declares a parameter named " + name);
        return parameter;
    }

    public List<Parameter> all() {
        return all;
    }

    /** The weights, with zeros as padding. */
    public float[] values() {
        return values;
    }

    /** Draws the initial values. Each parameter has its own random stream, so others' sizes do not affect it. */
    public void initialize(long seed) {
        for (Parameter parameter : all) {
            ParameterSpec spec = parameter.spec();
            float[] flat = new float[Math.toIntExact(spec.size())];
            spec.initializer()
                    .fill(
                            flat,
                            spec.shape().get(0),
                            new RandomStream(seed, RandomStream.Purpose.INITIAL_WEIGHTS, parameter.index()));
            parameter.write(flat, values);
            parameter.refresh();
        }
    }

    /** Stores an array laid out like the weights as one tensor for each parameter. */
    public void save(float[] array, String prefix, Checkpoint checkpoint) {
        for (Parameter parameter : all) checkpoint.put(prefix + parameter.spec().name(), parameter.read(array));
    }

    /** The reverse of {@link #save}. After loading the weights themselves, {@link Parameter#refresh} each parameter. */
    public void load(float[] array, String prefix, Checkpoint checkpoint) {
        for (Parameter parameter : all) {
            ParameterSpec spec = parameter.spec();
            parameter.write(
                    checkpoint
                            .tensor(prefix + spec.name(), Tensor.Type.F32, spec.shape())
                            .floats(),
                    array);
        }
    }
}
