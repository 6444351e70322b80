//! Makes a copy of a wasm module for runtimes that lack relaxed SIMD.

use std::path::Path;

use anyhow::Result;
use walrus::InstrLocId;
use walrus::ir::{
    BinaryOp, Binop, Instr, TernOp, TernaryOp, V128Bitselect, VisitorMut, dfs_pre_order_mut,
};

/// Puts plain instructions of the same types in place of the relaxed ones. The engine tries a
/// relaxed instruction before it chooses a kernel, so it never uses those that this spoils. One
/// build and one set of bindings thus serve both kinds of runtime.
pub fn copy_without_relaxed_simd(from: &Path, to: &Path) -> Result<()> {
    let mut module = walrus::Module::from_file(from)?;
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut Replacer, function, function.entry_block());
    }
    module.emit_wasm_file(to)
}

struct Replacer;

impl VisitorMut for Replacer {
    fn visit_instr_mut(&mut self, instruction: &mut Instr, _: &mut InstrLocId) {
        match instruction {
            Instr::Binop(Binop {
                op: op @ BinaryOp::I16x8RelaxedDotI8x16I7x16S,
            }) => *op = BinaryOp::V128And,
            Instr::TernOp(TernOp {
                op: TernaryOp::I32x4RelaxedDotI8x16I7x16AddS,
            }) => *instruction = V128Bitselect {}.into(),
            _ => {}
        }
    }
}
