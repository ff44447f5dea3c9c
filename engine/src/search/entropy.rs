//! n·log n in integers, so that equal entropies tie on every machine.

/// The bits of a logarithm that lie after the point.
pub(super) const FRACTION_BITS: u32 = 32;

/// What a chance to win at once is worth beside the entropy that a guess leaves: about a turn, at
/// 2.5 bits for each. The rule `lookahead` is defined by it.
pub(super) const HIT_BONUS: i64 = 5 << (FRACTION_BITS - 1);

/// n·L(n) for every n up to `largest`, where L(p) = round(2³² · log₂ p) for a prime p, and
/// L(ab) = L(a) + L(b).
pub(super) fn n_log_n(largest: usize) -> Vec<u64> {
    let mut logs = vec![0; largest + 1];
    let mut primes = Vec::new();
    // Euler's sieve, which reaches each composite once, as its least prime factor times the rest.
    for n in 2..=largest {
        if logs[n] == 0 {
            logs[n] = prime_log(n as u64);
            primes.push(n);
        }
        for &prime in primes.iter().take_while(|&&prime| prime <= largest / n) {
            logs[prime * n] = logs[prime] + logs[n];
            if n % prime == 0 {
                break;
            }
        }
    }
    logs.into_iter().zip(0..).map(|(log, n)| n * log).collect()
}

/// L(p). An `f64` is off by far less than a thousandth, so it only misrounds near a half, as for 669847.
fn prime_log(prime: u64) -> u64 {
    let estimate = libm::log2(prime as f64) * (1u64 << FRACTION_BITS) as f64;
    let [low, high] = [0.499, 0.501].map(|half| (estimate + half) as u64);
    if low == high { low } else { log_by_squaring(prime) }
}

/// L(p), a bit for each squaring of the mantissa.
fn log_by_squaring(prime: u64) -> u64 {
    let mut log = u64::from(prime.ilog2());
    let mut mantissa = prime << prime.leading_zeros();
    for _ in 0..=FRACTION_BITS {
        let square = u128::from(mantissa) * u128::from(mantissa);
        let bit = (square >> 127) as u64;
        mantissa = (square >> (63 + bit)) as u64;
        log = log << 1 | bit;
    }
    log.div_ceil(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values come from 60-digit decimal arithmetic.
    #[test]
    fn prime_logs_are_rounded_correctly() {
        assert_eq!(
            [2, 3, 669_847, 16_777_213].map(prime_log),
            [4_294_967_296, 6_807_362_106, 83_122_529_652, 103_079_213_996]
        );
    }

    #[test]
    fn the_estimate_never_changes_a_log() {
        let numbers = (2..50_000).chain((1 << 24) - 50_000..1 << 24);
        assert_eq!(numbers.filter(|&n| prime_log(n) != log_by_squaring(n)).count(), 0);
    }

    #[test]
    fn logs_add_up_over_factors() {
        let table = n_log_n(1000);
        assert_eq!(table[..3], [0, 0, 2 << FRACTION_BITS]);
        assert_eq!(table[990], 990 * [2, 3, 3, 5, 11].map(prime_log).iter().sum::<u64>());
    }
}
