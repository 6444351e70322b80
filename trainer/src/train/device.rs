use anyhow::Result;
use burn::tensor::Device;
use emend_network::Arithmetic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum DeviceChoice {
    Cpu,
    Wgpu,
    Cuda,
}

impl DeviceChoice {
    pub fn open(self) -> Result<(Device, Arithmetic)> {
        match self {
            Self::Cpu => Ok((Device::flex(), Arithmetic::Fast)),
            #[cfg(feature = "wgpu")]
            Self::Wgpu => Ok((Device::wgpu_options().init()?, Arithmetic::Float)),
            #[cfg(not(feature = "wgpu"))]
            Self::Wgpu => {
                anyhow::bail!("this build has no wgpu; build the trainer with `--features wgpu`")
            }
            #[cfg(feature = "cuda")]
            Self::Cuda => Ok((Device::cuda(0), Arithmetic::Float)),
            #[cfg(not(feature = "cuda"))]
            Self::Cuda => {
                anyhow::bail!("this build has no CUDA; build the trainer with `--features cuda`")
            }
        }
    }
}
