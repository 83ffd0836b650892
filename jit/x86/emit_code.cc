// Wraps a vector program in a VectorKernel::Function.
#include <array>
#include <cstddef>
#include <span>

#include "jit/vector/emit_code.h"
#include "jit/vector/kernel.h"
#include "jit/x86/vector_emitter.h"

namespace runir::jit::vec {
namespace {

void StartFromArguments(Assembler& a, const Cursor& cursor) {
  const int axis = cursor.first_index_axis;
  if (axis >= 0) {
    a.mov(a.rax, a.ptr[a.rdi + offsetof(KernelArguments, first_index)]);
    a.mov(a.rcx, cursor.strides[axis]);
    a.imul(a.rcx, a.ptr[a.rax + axis * sizeof(int64_t)]);
  }
  if (cursor.pointer == Cursor::kCoordinate) {
    a.xor_(a.eax, a.eax);
  } else if (cursor.pointer == Cursor::kScratch) {
    a.mov(a.rax, a.ptr[a.rdi + offsetof(KernelArguments, scratch)]);
  } else {
    a.mov(a.rax, a.ptr[a.rdi + offsetof(KernelArguments, pointers)]);
    a.mov(a.rax, a.ptr[a.rax + cursor.pointer * sizeof(void*)]);
  }
  if (axis >= 0) a.add(a.rax, a.rcx);
}

}  // namespace

Code EmitCode(const Program& program) {
  Assembler a;
  StackFrame frame(a, program.unit);
  // Those that need no saving come first.
  const std::array gprs = {a.rdx, a.rsi, a.r8, a.r9, a.r10, a.rbx, a.r12, a.r13, a.r14, a.r15};
  constexpr int kCallerSaved = 5;
  Xbyak::Label prologue;
  Xbyak::Label body;
  a.jmp(prologue);
  a.L(body);
  const int used = EmitProgram(a, frame, program, gprs,
                               [&](const Cursor& cursor) { StartFromArguments(a, cursor); });
  a.vzeroupper();
  a.mov(a.rsp, a.rbp);
  a.pop(a.rbp);
  for (int k = used; k-- > kCallerSaved;) a.pop(gprs[k]);
  a.ret();

  a.L(prologue);
  for (int k = kCallerSaved; k < used; ++k) a.push(gprs[k]);
  a.push(a.rbp);
  a.mov(a.rbp, a.rsp);
  frame.EmitReservation();
  a.jmp(body);
  frame.EmitPool();
  return a.Finish();
}

}  // namespace runir::jit::vec
