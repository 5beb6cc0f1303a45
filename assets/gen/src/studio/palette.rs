//! Chooses the 256 colours that a picture is saved in.

/// A palette, and each pixel's place in it. The group of pixels with the most error is split
/// until there are 256.
pub fn median_cut(pixels: &[[u8; 4]]) -> (Vec<[u8; 4]>, Vec<u8>) {
    let mut groups = vec![Group::new(pixels, (0..pixels.len()).collect())];
    while groups.len() < 256 {
        let worst = (0..groups.len()).max_by_key(|&group| groups[group].error);
        let Some(worst) = worst.filter(|&worst| groups[worst].error > 0) else { break };
        let Group { members, mean, channel, .. } = groups.swap_remove(worst);
        let (dark, bright) = members.iter().partition(|&&n| pixels[n][channel] <= mean[channel]);
        groups.extend([Group::new(pixels, dark), Group::new(pixels, bright)]);
    }
    let mut indices = vec![0; pixels.len()];
    for (index, group) in groups.iter().enumerate() {
        group.members.iter().for_each(|&member| indices[member] = index as u8);
    }
    (groups.iter().map(|group| group.mean).collect(), indices)
}

struct Group {
    members: Vec<usize>,
    /// Rounded down, so that a group with any error has members on both sides of it.
    mean: [u8; 4],
    /// The channel that strays most from the mean, and the sum of its squared errors.
    channel: usize,
    error: u64,
}

impl Group {
    fn new(pixels: &[[u8; 4]], members: Vec<usize>) -> Group {
        let values = |channel: usize| members.iter().map(move |&n| u64::from(pixels[n][channel]));
        let mean = [0, 1, 2, 3].map(|channel| values(channel).sum::<u64>() / members.len() as u64);
        let error =
            |channel: usize| values(channel).map(|x| x.abs_diff(mean[channel]).pow(2)).sum();
        let (error, channel) =
            (error(0), 0).max((error(1), 1)).max((error(2), 2)).max((error(3), 3));
        Group { members, mean: mean.map(|part| part as u8), channel, error }
    }
}
