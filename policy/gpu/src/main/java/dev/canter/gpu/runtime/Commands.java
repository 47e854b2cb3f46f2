package dev.canter.gpu.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Collects the commands of one pass through a network, to be {@linkplain Workspace#prepare prepared} as a whole. */
public final class Commands {
    private final List<Command> list = new ArrayList<>();

    public void add(Command command) {
        list.add(command);
    }

    /**
     * Adds a launch of a kernel. Each argument is a buffer, an {@code int}, a {@code float}, a {@code boolean}, which
     * the kernel gets as an {@code int}, or a matrix view or a list of these, which stand for their elements.
     */
    public void launch(String kernel, Grid grid, Object... arguments) {
        list.add(new Command.Launch(kernel, grid, flatten(List.of(arguments)).toList()));
    }

    private static Stream<Object> flatten(Object argument) {
        return switch (argument) {
            case List<?> several -> several.stream().flatMap(Commands::flatten);
            case Command.MatrixView(var buffer, var offset, var pitch) -> Stream.of(buffer, offset, pitch);
            case Boolean flag -> Stream.of(flag ? 1 : 0);
            case DeviceBuffer _, Integer _, Float _ -> Stream.of(argument);
            default -> throw new IllegalArgumentException("a kernel cannot take a " + argument.getClass());
        };
    }

    List<Command> list() {
        return List.copyOf(list);
    }
}
