// What stands behind a Modulus: element-wise work on a caller's arrays, of any length.
#pragma once

#include <new>
#include <optional>

#include "ntt/dynamic/runtime_modulus.hpp"
#include "ntt/dynamic/workspace.hpp"

NTT_DETAIL_BEGIN

/// Calls write(output): on the output itself, or on memory apart that is then copied to it. A null
/// pool means the shared one, which is made only if it is needed.
template <class Write>
void write_apart_if(bool apart, Pool* pool, const Output& out, const Write& write) {
  std::optional<Borrowed> spare;
  Output target = out;
  if (apart)
    target.data = spare.emplace(pool != nullptr ? *pool : shared_pool(), out.size * out.bytes).data();
  write(target);
  if (apart) copy_memory(out.data, target.data, out.size * out.bytes);
}

/// Up to three operands, of which any may be null.
struct ThreeInputs {
  const Input* inputs[3];

  [[nodiscard]] bool all(auto test) const {
    for (const Input* in : inputs) {
      if (in != nullptr && !test(*in)) return false;
    }
    return true;
  }
};

/// An element-wise kernel, on so many residues of each operand that is not null.
struct ArrayStep {
  void (*run)(const RuntimeModulus& q, const void* context, std::size_t count, void* target,
              const void* const* residues);
  const void* context = nullptr;
};

/// The output may be an operand, but must not overlap one otherwise.
NTT_NOINLINE inline void map_by_strips(const RuntimeModulus& q, const Output& out,
                                       const ThreeInputs& operands, const ArrayStep& step, bool at_once) {
  Strip<> spare[3];
  for_each_strip(q, out, at_once, [&](void* target, std::size_t first, std::size_t count) {
    const void* residues[3] = {};
    for (int i = 0; i < 3; ++i) {
      if (const Input* in = operands.inputs[i])
        residues[i] = q.view(spare[i].data, window(*in, first, count));
    }
    step.run(q, step.context, count, target, residues);
  });
}

/// The same with any overlap. Whole registers of residues need no strips, which would have to be wiped.
NTT_NOINLINE inline void map_arrays(const RuntimeModulus& q, const Output& out, const ThreeInputs& operands,
                                    const ArrayStep& step, bool needs_strips = false) {
  const bool apart = !operands.all([&](const Input& in) { return !overlap_partly(out, in); });
  const bool at_once = !needs_strips && operands.all([&](const Input& in) { return q.reads_in_place(in); });
  if (apart) {
    return write_apart_if(true, nullptr, out,
                          [&](const Output& target) { map_by_strips(q, target, operands, step, at_once); });
  }
  if (!at_once || !q.writes_in_place(out) || out.size != padded(out.size))
    return map_by_strips(q, out, operands, step, at_once);
  const void* residues[3] = {};
  for (int i = 0; i < 3; ++i)
    residues[i] = operands.inputs[i] == nullptr ? nullptr : operands.inputs[i]->data;
  step.run(q, step.context, out.size, out.data, residues);
  if (out.centered) q.write(out, out.data);
}

/// a + b or a - b. Without `a`, from zero.
inline void add_arrays(const RuntimeModulus& q, const Output& out, const Input* a, const Input& b,
                       bool subtracts) {
  const auto run = [](const RuntimeModulus& on, const void* sign, std::size_t count, void* target,
                      const void* const* x) {
    on.add(count, target, x[0] == nullptr ? zero_strip.data : x[0], x[1], *static_cast<const bool*>(sign));
  };
  map_arrays(q, out, {{a, &b}}, {run, &subtracts}, a == nullptr);
}

/// It holds no state: each call brings its modulus.
class ArrayCalls final : public ModulusCalls {
 public:
  static ModulusState build_table(ClassList classes, std::uint64_t q, std::size_t usual_length) {
    static constexpr ArrayCalls calls;
    static_assert(sizeof(RuntimeModulus) <= sizeof(ModulusState::bytes) &&
                  std::is_trivially_copyable_v<RuntimeModulus>);
    ModulusState state{&calls, {}};
    new (state.bytes)
        RuntimeModulus(RuntimeModulus::build_table(elementwise_class(classes, q, usual_length), q));
    return state;
  }

  NTT_NOINLINE void add(const ModulusState& state, const Output& out, const Input* a, const Input& b,
                        bool subtracts) const override {
    add_arrays(modulus_in(state), out, a, b, subtracts);
  }

  NTT_NOINLINE void multiply(const ModulusState& state, const Output& out, const Input& a, const Input& b,
                             const Input* addend) const override {
    const auto run = [](const RuntimeModulus& q, const void*, std::size_t count, void* target,
                        const void* const* x) { q.multiply(count, target, x[0], x[1], x[2]); };
    map_arrays(modulus_in(state), out, {{&a, &b, addend}}, {run});
  }

  NTT_NOINLINE void scale(const ModulusState& state, const Output& out, const Input& a, const Input& factor,
                          const Input* addend) const override {
    const auto run = [](const RuntimeModulus& q, const void* c, std::size_t count, void* target,
                        const void* const* x) {
      q.scale(count, target, x[0], *static_cast<const Strip<widest_register>*>(c), x[1]);
    };
    Strip<widest_register> c;
    modulus_in(state).splat(c, factor);
    map_arrays(modulus_in(state), out, {{&a, addend}}, {run, &c});
  }

  NTT_NOINLINE void combine(const ModulusState& state, const Output& out, const Rows& rows,
                            const Input& factors) const override {
    const RuntimeModulus& q = modulus_in(state);
    bool apart = overlap(out.data, out.size * out.bytes, factors.data, factors.size * factors.bytes);
    bool at_once = factors.size <= most_rows;
    for (std::size_t j = 0; j < factors.size; ++j) {
      apart = apart || overlap_partly(out, rows.at(rows.range, j));
      at_once = at_once && q.reads_in_place(rows.at(rows.range, j));
    }
    Strip<> partial;
    write_apart_if(apart, nullptr, out, [&](const Output& target) {
      for_each_strip(q, target, at_once, [&](void* residues, std::size_t first, std::size_t count) {
        if (factors.size == 0) zero_memory(residues, padded(count) * q.bytes());
        const void* sum = nullptr;
        for (std::size_t done = 0; done < factors.size; sum = partial.data) {
          Strip<> copies[most_copies];
          Strip<most_rows> weights;
          const void* terms[most_rows];
          std::size_t taken = 0;
          for (int used = 0; taken < most_rows && used < most_copies && done + taken < factors.size;
               ++taken) {
            terms[taken] = q.view(copies[used].data, window(rows.at(rows.range, done + taken), first, count));
            if (terms[taken] == copies[used].data) ++used;
          }
          q.read(weights.data, window(factors, done, taken));
          done += taken;
          q.combine(count, done == factors.size ? residues : partial.data, taken, terms, weights.data, sum);
        }
      });
    });
  }

  NTT_NOINLINE void power(const ModulusState& state, std::uint64_t& result, const Input& base,
                          std::uint64_t exponent) const override {
    const RuntimeModulus& q = modulus_in(state);
    Strip<widest_register> square;
    Strip<widest_register> product;
    const std::uint32_t one = 1;
    q.read(square.data, base);
    q.read(product.data, {&one, 1, sizeof one, false, true});
    for (; exponent != 0; exponent >>= 1) {
      if ((exponent & 1) != 0) q.multiply(1, product.data, product.data, square.data);
      if (exponent > 1) q.multiply(1, square.data, square.data, square.data);
    }
    q.write({&result, 1, sizeof result, false}, product.data);
  }

  void wipe_stack() const noexcept override { wipe_noted_stack(); }

 private:
  /// That one kernel sums, and of those, that there is room to reduce.
  static constexpr std::size_t most_rows = 64;
  static constexpr int most_copies = 4;

  static const RuntimeModulus& modulus_in(const ModulusState& state) {
    return *std::launder(reinterpret_cast<const RuntimeModulus*>(state.bytes));
  }
};

NTT_DETAIL_END
