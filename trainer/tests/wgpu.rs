//! Needs a Vulkan, Metal or DirectX device. Mesa's software one will do.

mod support;

#[test]
fn a_tiny_model_learns_fifty_sentences_by_heart() {
    support::assert_learns_by_heart("wgpu");
}
