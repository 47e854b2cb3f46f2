import org.jspecify.annotations.NullMarked;

/** Acting and learning on CUDA and OpenCL devices. It loads no driver until a device is asked for. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.gpu {
    requires dev.canter.policy;
    requires static org.jspecify;

    exports dev.canter.gpu.check to
            dev.canter.apps;
    exports dev.canter.gpu.cuda to
            dev.canter.apps;

    provides dev.canter.policy.compute.DeviceProvider with
            dev.canter.gpu.GpuProvider.Cuda,
            dev.canter.gpu.GpuProvider.OpenCl;
}
