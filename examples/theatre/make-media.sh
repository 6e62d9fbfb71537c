#!/bin/sh
# Makes the pictures and sounds of lighthouse.scrim with the ffmpeg command, in media/ beside this script.
set -eu
folder=$(dirname "$0")/media
mkdir -p "$folder"

# synthesise FILE GRAPH OPTION...
synthesise() {
    file=$1 graph=$2
    shift 2
    ffmpeg -nostdin -v error -y -filter_complex "$graph" "$@" "$folder/$file"
}

video='-c:v libx264 -preset ultrafast -crf 20 -pix_fmt yuv420p'

# sea FILE SWELL GLOW RED GREEN BLUE: a sky over waves, coloured by three curves. Time is a phase that turns once in the
# clip's four seconds, so the loop has no seam.
sea() {
    phase='T*PI/2'
    depth='(Y/H-0.595)'
    waves="sin(2.2/($depth+0.06)+$phase+1.3*sin(X/W*14+$phase)+sin((X/W-0.5)*5/($depth+0.12)-2*$phase))"
    # shellcheck disable=SC2086
    synthesise "$1" "nullsrc=s=160x90:r=25:d=4,format=gray,
        geq='255*clip(if(lt($depth,0),
            0.12+0.6*Y/H+$3*exp(-7*hypot(X/W-0.36,$depth))+0.12*$2*sin(X/W*7+$phase+2*sin(Y/H*13)),
            (0.3+$3*exp(-14*abs(X/W-0.36)))*(0.8-$depth+$2*$waves*min(1,9*$depth))),0,1)',
        scale=960:540:flags=bicubic,format=gbrp,curves=r='$4':g='$5':b='$6'" $video
}
sea night.mp4 0.16 0.22 '0/0 0.5/0.1 1/0.8' '0/0.01 0.5/0.2 1/0.9' '0/0.05 0.5/0.42 1/1'
sea storm.mp4 0.5 0 '0/0.01 0.5/0.22 1/0.7' '0/0.02 0.5/0.29 1/0.8' '0/0.03 0.5/0.31 1/0.8'
sea dawn.mp4 0.12 0.6 '0/0.08 0.5/0.9 1/1' '0/0.1 0.5/0.45 1/0.95' '0/0.35 0.5/0.42 1/0.7'

# The tower on its rock, and the light from its lamp.
tower='gt(Y,190)*lt(abs(X-740),13+(Y-190)/14)+between(Y,184,190)*lt(abs(X-740),22)'
roof='between(Y,146,166)*lt(abs(X-740),Y-146)+between(Y,166,184)*between(abs(X-740),11,13)'
rock='gt(Y,345+pow(abs(X-770)/26,2.3)+5*sin(X/9)+3*sin(X/4.1))'
synthesise tower.png "nullsrc=s=960x540,format=gbrap,geq=r=4:g=6:b=12:a='255*gt($tower+$roof+$rock,0)'" -frames:v 1
synthesise lamp.png "nullsrc=s=960x540,format=gbrap,geq=r=255:g=238:b=190:
    a='255*min(1,3*exp(-hypot(X-740,Y-175)/9)+0.6*exp(-abs(X-740)/300-pow((Y-175)/(3+abs(X-740)/13),2)))'" -frames:v 1

# card FILE TEXT SIZE Y
card() {
    synthesise "$1" "color=black@0:s=960x540,format=rgba,
        drawtext=text='$2':font=Inter:fontsize=$3:x=(w-tw)/2:y=$4:fontcolor=white:borderw=2:bordercolor=black" -frames:v 1
}
card title.png 'T H E   L I G H T H O U S E' 54 60
card line1.png 'Forty years, and it has never once gone out.' 30 470
card line2.png 'There is a boat out there. Bring the oil!' 30 470
card line3.png 'They are home.' 30 470
card holding.png 'The performance will go on shortly.' 36 250

# Each tone has a whole number of cycles in four seconds, and so loops without a click.
synthesise house.wav "aevalsrc='0.08*(sin(2*PI*110*t)+sin(2*PI*165*t)+sin(2*PI*261.5*t)*(0.6+0.4*sin(PI*t/2)))':d=4"
synthesise surf.wav "anoisesrc=d=4:c=brown:seed=1,volume='0.2+0.13*sin(PI*t/2)':eval=frame"
synthesise rain.wav 'anoisesrc=d=4:c=pink:a=0.25:seed=2,highpass=500'

# A flash that dies away, with its thunder.
bolt='abs(X/W-0.3-0.12*Y/H-0.02*asin(sin(Y/7))-0.008*asin(sin(Y/2.3)))*W'
# shellcheck disable=SC2086
synthesise lightning.mov "nullsrc=s=480x270:r=25:d=0.04,format=gray,
    geq='255*min(1,0.2+lt(Y/H,0.6)*(1.5*exp(-$bolt/1.3)+0.3*exp(-$bolt/30)))',loop=49:1,fade=t=out:d=0.6;
    anoisesrc=d=2:c=brown:seed=3,lowpass=300,volume=0.9,afade=t=out:d=2" $video -c:a pcm_s16le
