//! Runs the network's layers. Nothing else differs between the two modules.

#[cfg(not(feature = "webgpu"))]
pub use cpu::Encoder;
#[cfg(feature = "webgpu")]
pub use webgpu::Encoder;

#[cfg(not(feature = "webgpu"))]
mod cpu {
    use emend_cpu::Batch;
    use emend_model::Weights;
    use wasm_bindgen::JsError;

    pub struct Encoder(emend_cpu::Encoder);

    impl Encoder {
        pub async fn new(weights: &Weights) -> Result<Self, JsError> {
            Ok(Self(weights.encoder()))
        }

        pub async fn forward(&self, batch: &Batch) -> Result<Vec<f32>, JsError> {
            Ok(self.0.forward(batch))
        }
    }
}

#[cfg(feature = "webgpu")]
mod webgpu {
    use burn::tensor::Device;
    use emend_cpu::Batch;
    use emend_model::Weights;
    use emend_network::Network;
    use wasm_bindgen::JsError;

    pub struct Encoder(Network);

    impl Encoder {
        pub async fn new(weights: &Weights) -> Result<Self, JsError> {
            let device = Device::wgpu_options().init_async().await;
            let device = device.map_err(|cause| failure("could not be opened", cause))?;
            Ok(Self(Network::new(weights, &device)))
        }

        pub async fn forward(&self, batch: &Batch) -> Result<Vec<f32>, JsError> {
            let hidden = self.0.forward(batch).await;
            hidden.map_err(|cause| failure("failed", cause))
        }
    }

    fn failure(what: &str, cause: impl std::fmt::Display) -> JsError {
        JsError::new(&format!("The GPU device {what}: {cause}"))
    }
}
