package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.policy.config.Activation;
import dev.canter.policy.layer.Shape;

/** Launches of the small kernels that several layers use. */
public final class Launches {
    /** The columns, and for a transposition also the rows, that one thread group covers. */
    static final int LANES = 32;

    private Launches() {}

    /** The number that {@code activations.cl} has for an activation. */
    static int code(Activation activation) {
        return switch (activation) {
            case NONE -> 0;
            case TANH -> 1;
            case RELU -> 2;
            case ELU -> 3;
            case SIGMOID -> 4;
        };
    }

    /** The values of a batch. */
    static int values(int samples, Shape shape) {
        return samples * shape.positions() * shape.channels();
    }

    /** Adds {@code count} values of {@code from} to those of {@code to}. */
    public static void addTo(Commands commands, int count, DeviceBuffer from, DeviceBuffer to) {
        commands.launch("add", Grid.of(count), count, from, to, code(Activation.NONE), to);
    }

    public static void copy(Commands commands, int rows, int columns, Command.MatrixView from, Command.MatrixView to) {
        commands.launch("copy_columns", Grid.of((long) rows * columns), rows, columns, from, to);
    }

    /** Transposes {@code count} matrices that lie one after another. */
    static void transpose(
            Commands commands, int count, int rows, int columns, Command.MatrixView from, Command.MatrixView to) {
        var grid = new Grid(count * Math.ceilDiv(rows, LANES) * Math.ceilDiv(columns, LANES), 1, 1);
        commands.launch("transpose", grid, rows, columns, from, to);
    }
}
